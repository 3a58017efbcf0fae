// What a program's kernels were given and what they made of it, launch by launch.
// docs/verify.md describes the file.
#pragma once

#include "core/llvm.h"

#include <llvm/Support/MemoryBuffer.h>

#include <array>
#include <map>

namespace hipshift::trace {

/// Names a buffer's bytes: equal bytes have equal ids, and are stored once.
using ContentId = std::string;
ContentId idOf(StringRef bytes);

/// An allocation or a device variable that a launch can reach.
struct Buffer {
  uint64_t address = 0, size = 0;
  std::string variable; ///< Its mangled name, if it is a device variable.
  ContentId before, after;
  /// It is set if a second run left other bytes than `after`, from the same inputs.
  ContentId again;

  /// A pointer to its end counts.
  bool holds(uint64_t pointer) const { return pointer - address <= size; }
};

struct Launch {
  std::string program; ///< The file name of the process.
  uint64_t number = 0; ///< Among the launches of that process's own kernels, from 1.
  std::string kernel;  ///< Its mangled name.
  std::array<uint32_t, 3> grid{}, block{};
  uint64_t sharedBytes = 0;
  bool isCooperative = false;
  /// A second run gave it other inputs, as in a program that seeds with the time.
  bool hasVaryingInputs = false;
  std::vector<std::string> arguments; ///< The bytes of each.
  /// Those that the arguments point to, then the variables, then those that these point to.
  std::vector<Buffer> buffers;
};

struct Limits {
  uint64_t launchesOfKernel = 0; ///< In each process.
  uint64_t bytes = 0;            ///< Of each process's buffers, before they are compressed.
};

/// How many launches were left out, by the reason.
using Omissions = std::map<std::string, uint64_t>;

struct Run {
  std::vector<std::string> command;
  int status = 0;
  Limits limits;
};

/// A trace is a heading and then records, of which `Run` is the last.
void writeHeading(llvm::raw_ostream &out);
void writeContent(StringRef bytes, llvm::raw_ostream &out);
void writeLaunch(const Launch &launch, llvm::raw_ostream &out);
void writeOmissions(const Omissions &omissions, llvm::raw_ostream &out);
void writeRun(const Run &run, llvm::raw_ostream &out);

class Trace {
public:
  /// Reads a whole trace, and checks every record. The error names the file.
  static Expected<Trace> read(StringRef path);
  /// Reads the parts that the processes of one run wrote into a folder, in the order that they
  /// started. A part has no `Run`, and may end in the middle if its process was killed.
  static Expected<Trace> readParts(StringRef folder);

  /// `id` is one that a launch of this trace names.
  Expected<std::string> content(const ContentId &id) const;
  /// Writes the record of that content as it is.
  void copyContent(const ContentId &id, llvm::raw_ostream &out) const;

  std::vector<Launch> launches;
  Omissions omissions;
  std::optional<Run> run;

private:
  Error add(StringRef path, bool isPart);
  bool addRecord(char kind, StringRef payload);
  bool isWhole(const Launch &launch) const;

  std::vector<std::unique_ptr<llvm::MemoryBuffer>> files;
  std::map<ContentId, StringRef> contents;
};

/// Calls `use` with each place where a pointer could lie in these bytes, and what lies there.
inline void forEachWord(StringRef bytes, llvm::function_ref<void(size_t, uint64_t)> use) {
  for (size_t offset = 0; offset + sizeof(uint64_t) <= bytes.size(); offset += sizeof(uint64_t)) {
    uint64_t word = 0;
    memcpy(&word, bytes.data() + offset, sizeof word);
    // No allocation lies below the first number, or above the second.
    if (word >= 1 << 16 && word < uint64_t{1} << 57)
      use(offset, word);
  }
}

} // namespace hipshift::trace
