#include "frontend/parse_pool.h"

#include "core/embed.h"

#include <llvm/Support/Errno.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>

#include <csignal>
#include <deque>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

HIPSHIFT_EMBED(preludeImage, HIPSHIFT_GENERATED "/prelude.pch")

namespace hipshift {
namespace {

struct Child {
  size_t index;
  std::vector<Question> questions;
  pid_t process;
  int output;
};

[[noreturn]] void runChild(const ParseJob &job, int output, std::chrono::seconds limit) {
  for (const int signal : {SIGALRM, SIGSEGV, SIGABRT, SIGBUS, SIGILL, SIGINT, SIGTERM})
    std::signal(signal, SIG_DFL);
  const rlimit noCore{0, 0};
  setrlimit(RLIMIT_CORE, &noCore);
  close(STDERR_FILENO);
  alarm(limit.count());
  const std::vector<Answer> answers = parseAndAnswer(job, preludeImage());
  alarm(0);
  llvm::raw_fd_ostream out(output, /*shouldClose=*/false, /*unbuffered=*/true);
  out.write(reinterpret_cast<const char *>(answers.data()), answers.size());
  _exit(0);
}

Expected<Child> start(size_t index, ParseJob job, std::chrono::seconds limit) {
  int ends[2];
  if (pipe(ends) != 0)
    return failure(llvm::sys::StrError());
  const pid_t process = fork();
  if (process == 0)
    runChild(job, ends[1], limit);
  const std::string cause = process < 0 ? llvm::sys::StrError() : "";
  close(ends[1]);
  if (process > 0)
    return Child{index, std::move(job.questions), process, ends[0]};
  close(ends[0]);
  return failure(cause);
}

Expected<Answers> finish(const Child &child) {
  SmallVector<char, 0> bytes;
  Error error = llvm::sys::fs::readNativeFileToEOF(child.output, bytes);
  close(child.output);
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, child.process, &status, 0);
  if (error)
    return error;
  if (bytes.size() != child.questions.size())
    return failure(WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM
                       ? "Clang ran past its time limit"
                       : "Clang crashed");
  Answers answers;
  for (const auto &[question, byte] : llvm::zip(child.questions, bytes))
    answers[question] = static_cast<Answer>(byte);
  return answers;
}

} // namespace

void parseInChildren(unsigned jobs, size_t count, llvm::function_ref<ParseJob(size_t)> jobFor,
                     llvm::function_ref<void(size_t, Expected<Answers>)> done,
                     std::chrono::seconds limit) {
  std::deque<Child> running;
  for (size_t next = 0; next < count || !running.empty();) {
    if (next == count || running.size() >= jobs) {
      done(running.front().index, finish(running.front()));
      running.pop_front();
      continue;
    }
    if (Expected<Child> child = start(next, jobFor(next), limit))
      running.push_back(std::move(*child));
    else
      done(next, child.takeError());
    ++next;
  }
}

} // namespace hipshift
