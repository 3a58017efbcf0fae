#include "frontend/parse_pool.h"

#include "core/embed.h"

#include <llvm/ADT/StringExtras.h>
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
  size_t questions;
  pid_t process;
  int output;
};

/// A macro bomb takes 300 MB a second. The limit counts from what the parent had.
void limitMemory() {
  unsigned long long pages = 0;
  const std::string sizes = llvm::expectedToOptional(readFile("/proc/self/statm")).value_or("");
  SmallVector<StringRef> fields;
  llvm::SplitString(sizes, fields);
  rlimit limit{};
  if (fields.size() < 6 || fields[5].getAsInteger(10, pages) || getrlimit(RLIMIT_DATA, &limit) != 0)
    return;
  limit.rlim_cur = std::min<rlim_t>(limit.rlim_cur, (pages * getpagesize()) + ParseMemoryLimit);
  setrlimit(RLIMIT_DATA, &limit);
}

[[noreturn]] void runChild(const ParseJob &job, int output, std::chrono::seconds limit) {
  for (const int signal : {SIGALRM, SIGSEGV, SIGABRT, SIGBUS, SIGILL, SIGINT, SIGTERM})
    std::signal(signal, SIG_DFL);
  const rlimit noCore{0, 0};
  setrlimit(RLIMIT_CORE, &noCore);
  limitMemory();
  close(STDERR_FILENO);
  alarm(limit.count());
  const auto [answers, probes] = parseAndAnswer(job, preludeImage());
  alarm(0);
  llvm::raw_fd_ostream out(output, /*shouldClose=*/false);
  out.write(reinterpret_cast<const char *>(answers.data()), answers.size());
  for (const auto &[path, exists] : probes)
    out << (exists ? '+' : '-') << path << '\0';
  out.flush();
  _exit(0);
}

Expected<Child> start(size_t index, const ParseJob &job, std::chrono::seconds limit) {
  int ends[2];
  if (pipe(ends) != 0)
    return failure(llvm::sys::StrError());
  const pid_t process = fork();
  if (process == 0)
    runChild(job, ends[1], limit);
  const std::string cause = process < 0 ? llvm::sys::StrError() : "";
  close(ends[1]);
  if (process > 0)
    return Child{index, job.questions.size(), process, ends[0]};
  close(ends[0]);
  return failure(cause);
}

Expected<ParseResult> finish(const Child &child) {
  SmallVector<char, 0> bytes;
  Error error = llvm::sys::fs::readNativeFileToEOF(child.output, bytes);
  close(child.output);
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, child.process, &status, 0);
  if (error)
    return error;
  if (bytes.size() < child.questions || WIFSIGNALED(status))
    return failure(WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM
                       ? "Clang ran past its time limit"
                       : "Clang crashed, or ran past its memory limit");
  ParseResult result;
  const StringRef said(bytes.data(), bytes.size());
  for (const char byte : said.take_front(child.questions))
    result.answers.push_back(static_cast<Answer>(byte));
  for (const StringRef probe : llvm::split(said.drop_front(child.questions), '\0'))
    if (!probe.empty())
      result.probes[probe.drop_front().str()] = probe.front() == '+';
  return result;
}

} // namespace

void parseInChildren(unsigned jobs, size_t count, llvm::function_ref<ParseJob(size_t)> jobFor,
                     llvm::function_ref<void(size_t, Expected<ParseResult>)> done,
                     llvm::function_ref<void()> meanwhile, std::chrono::seconds limit) {
  std::deque<Child> running;
  const auto awaitUntil = [&](size_t left) {
    for (; running.size() > left; running.pop_front())
      done(running.front().index, finish(running.front()));
  };
  for (size_t next = 0; next < count; ++next) {
    awaitUntil(jobs - 1);
    if (Expected<Child> child = start(next, jobFor(next), limit))
      running.push_back(*child);
    else
      done(next, child.takeError());
  }
  if (jobs == 1)
    awaitUntil(0);
  if (meanwhile)
    meanwhile();
  awaitUntil(0);
}

} // namespace hipshift
