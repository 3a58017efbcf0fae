#include "check/process.h"

#include <llvm/Support/Errno.h>

#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <fcntl.h>
#include <mutex>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hipshift {
namespace {

using Clock = std::chrono::steady_clock;

constexpr size_t MaxOutputBytes = size_t{64} << 20;
constexpr std::chrono::seconds Grace(2);

std::atomic<int> deferredSignal = 0;
std::mutex handlersMutex;
unsigned deferrers = 0;

void defer(int signal) { deferredSignal = signal; }

/// A signal that is ignored, as under nohup, stays so.
void setHandlers(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT})
    if (std::signal(signal, handler) == SIG_IGN)
      std::signal(signal, SIG_IGN);
}

std::vector<char *> pointersTo(ArrayRef<std::string> strings) {
  std::vector<char *> pointers;
  for (const std::string &string : strings)
    pointers.push_back(const_cast<char *>(string.c_str()));
  return pointers;
}

std::vector<char *> environmentWith(ArrayRef<std::string> settings) {
  std::vector<char *> all = pointersTo(settings);
  for (char **entry = environ; *entry; ++entry)
    if (llvm::none_of(settings, [&](StringRef setting) {
          return setting.split('=').first == StringRef(*entry).split('=').first;
        }))
      all.push_back(*entry);
  all.push_back(nullptr);
  return all;
}

/// hipcc is a script that starts a driver that starts compilers. They get a process group, which
/// can be ended as one; llvm::sys::ExecuteAndWait would end the script alone.
class Child {
public:
  Child() = default;
  Child(const Child &) = delete;
  ~Child() {
    for (const pollfd &pipe : pipes)
      if (pipe.fd >= 0)
        close(pipe.fd);
  }

  /// Gives an errno value.
  int start(const Command &command) {
    onOutput = command.onOutput;
    int output[2] = {-1, -1}, errors[2] = {-1, -1};
    int error = pipe2(output, O_CLOEXEC) || pipe2(errors, O_CLOEXEC) ? errno : 0;
    pipes = {{{output[0], POLLIN, 0}, {errors[0], POLLIN, 0}}};
    if (!error) {
      posix_spawn_file_actions_t actions;
      posix_spawn_file_actions_init(&actions);
      if (!command.sharesStreams) {
        posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, errors[1], STDERR_FILENO);
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
      } else {
        // It only holds the pipe open, so that we see when the last of its processes ends.
        posix_spawn_file_actions_adddup2(&actions, output[1], output[1]);
      }
      if (!command.outputFile.empty()) {
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, command.outputFile.c_str(),
                                         O_WRONLY | O_CREAT | O_TRUNC, 0666);
      }
      posix_spawnattr_t attributes;
      posix_spawnattr_init(&attributes);
      posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
      std::vector<char *> words = pointersTo(command.words);
      words.push_back(nullptr);
      error = posix_spawnp(&id, words.front(), &actions, &attributes, words.data(),
                           environmentWith(command.environment).data());
      posix_spawnattr_destroy(&attributes);
      posix_spawn_file_actions_destroy(&actions);
    }
    for (const int end : {output[1], errors[1]})
      if (end >= 0)
        close(end);
    return error;
  }

  /// Waits a moment for output, and tells whether there was any.
  bool collect() {
    if (poll(pipes.data(), pipes.size(), isWriting() ? 50 : 1) <= 0)
      return false;
    for (auto [pipe, text] : llvm::zip(pipes, std::array{&result.output, &result.errors})) {
      if (pipe.fd < 0 || !pipe.revents)
        continue;
      char buffer[1 << 16];
      const ssize_t size = llvm::sys::RetryAfterSignal(-1, ::read, pipe.fd, &buffer, sizeof buffer);
      if (size <= 0)
        close(std::exchange(pipe.fd, -1));
      else if (text->size() < MaxOutputBytes)
        text->append(buffer, size);
      if (size > 0 && onOutput)
        onOutput(StringRef(buffer, size));
    }
    return true;
  }

  /// It is not reaped, so that the group's id stays ours.
  bool hasExited() const {
    siginfo_t info{};
    return waitid(P_PID, id, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
  }

  /// Ends whatever is left of the group: politely first, which lets a wrapper stop its container.
  /// The pipes close when the last process is gone.
  void finish() {
    for (const int signal : {SIGTERM, SIGKILL}) {
      kill(-id, signal);
      for (const auto end = Clock::now() + Grace; isWriting() && Clock::now() < end;)
        collect();
    }
    int status = 0;
    rusage usage{};
    if (llvm::sys::RetryAfterSignal(-1, ::wait4, id, &status, 0, &usage) < 0)
      result.status = 255;
    else
      result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    result.peakBytes = static_cast<uint64_t>(usage.ru_maxrss) << 10;
  }

  Finished result;

private:
  bool isWriting() const { return pipes[0].fd >= 0 || pipes[1].fd >= 0; }

  std::function<void(StringRef)> onOutput;
  pid_t id = 0;
  std::array<pollfd, 2> pipes{{{-1, 0, 0}, {-1, 0, 0}}};
};

} // namespace

Expected<Finished> runProcess(const Command &command) {
  const DeferSignals deferring;
  if (deferredSignal)
    return failure("interrupted");
  Child child;
  if (const int error = child.start(command))
    return failure("cannot run " + command.words.front() + ": " + llvm::sys::StrError(error));
  const auto deadline = Clock::now() + std::chrono::seconds(command.seconds);
  while (!deferredSignal && !child.result.timedOut && (child.collect() || !child.hasExited()))
    child.result.timedOut = command.seconds && Clock::now() > deadline;
  child.finish();
  if (deferredSignal)
    return failure("interrupted");
  return std::move(child.result);
}

DeferSignals::DeferSignals() {
  const std::scoped_lock lock(handlersMutex);
  if (deferrers++ > 0)
    return;
  setHandlers(defer);
  std::signal(SIGCHLD, SIG_DFL); // If our parent left it ignored, no exit status would arrive.
}

DeferSignals::~DeferSignals() {
  const std::scoped_lock lock(handlersMutex);
  if (--deferrers == 0)
    setHandlers(SIG_DFL);
}

void raiseDeferredSignal() {
  if (deferredSignal)
    std::raise(deferredSignal);
}

} // namespace hipshift
