// One recorded launch, set up so that a kernel of the translation can run on its data.
#pragma once

#include "simulator/replay/device.h"
#include "simulator/replay/differences.h"

namespace hipshift::simulator {

/// What a launch left. Pointers in it are the recorded ones again.
struct Played {
  std::vector<std::string> contents; ///< For each of the scene's buffers.
  std::vector<Fault> faults;

  const Fault *stop() const {
    return !faults.empty() && faults.back().stops ? &faults.back() : nullptr;
  }
};

class Scene {
public:
  struct Buffer {
    const trace::Buffer *recorded;
    std::string variable; ///< Its name in the translation, if it is a device variable.
    std::string before, after, again;
    Reading reading;
  };

  /// `traits` are those of the candidate, whose program is loaded.
  static Expected<Scene> make(const trace::Trace &trace, const trace::Launch &launch,
                              const Candidate &candidate, const Traits &traits);

  /// Each play starts from the same data. With an Experiment whose `stores` is not empty, the
  /// buffers' readings learn where each byte was stored.
  Played play(Device &device, const Kernel &kernel, Experiment *experiment = nullptr);
  /// Leaves the variables that the trace lacks as the first play left them.
  void finish();

  /// Gives the index of the buffer that a recorded pointer leads into.
  std::optional<size_t> bufferAt(uint64_t pointer) const;

  const trace::Launch &launch;
  const Candidate &candidate;
  std::vector<Buffer> buffers;
  /// An argument is a handle, such as a texture's, or points to memory that was not recorded.
  bool hasForeignPointer = false;
  /// The host never touches these variables, so their values come from the launches before.
  std::map<std::string, std::string> unrecordedBefore, unrecordedAfter;

private:
  Scene(const trace::Launch &launch, const Candidate &candidate, bool followsPointers)
      : launch(launch), candidate(candidate), followsPointers(followsPointers) {}

  using FieldAt = llvm::function_ref<Field(size_t offset, std::string *path)>;
  /// Calls `use` for each pointer into a buffer that these bytes hold.
  void
  forEachPointer(StringRef bytes, FieldAt fieldAt,
                 llvm::function_ref<void(size_t offset, size_t buffer, int64_t into)> use) const;
  void addViews(StringRef bytes, FieldAt fieldAt, std::vector<size_t> &reached);
  std::string relocated(std::string bytes, FieldAt fieldAt, ArrayRef<char *> places) const;
  std::vector<char *> place(Device &device, std::vector<char *> &allocated) const;
  std::string readBack(Device &device, size_t buffer, ArrayRef<char *> places) const;
  void setUnrecorded(const std::map<std::string, std::string> &values) const;

  const bool followsPointers;
};

} // namespace hipshift::simulator
