// Precompiles ROCm's headers for the units that open alike. Parsing them, once for the host and
// once for each GPU, is most of what a small unit costs.
#pragma once

#include "check/hipcc.h"
#include "check/opening.h"

#include <llvm/ADT/StringSet.h>

#include <atomic>
#include <list>
#include <map>
#include <mutex>
#include <set>

namespace hipshift {

/// Some of ROCm's headers, precompiled for each pass with one set of flags.
struct Precompiled {
  /// These make a compile use them.
  std::vector<std::string> flags;
  /// The compiler does not list these again when it uses them.
  std::set<std::string> files;
};

class Precompiler {
public:
  /// Runs a command of the compiler's with these settings, and tells whether it succeeded.
  using Run = std::function<bool(std::vector<std::string> words, ArrayRef<std::string> settings)>;

  /// `units` are all that will be compiled. Nothing is run yet.
  Precompiler(const Hipcc &hipcc, ArrayRef<Unit> units, StringRef scratch, Run run);

  /// Gives null unless the unit is sure to compile with them as it does without. The first call
  /// that needs some headers precompiles them. Several threads may call this.
  const Precompiled *find(const Unit &unit);

private:
  struct Group {
    std::vector<std::string> flags, headers;
    /// The group whose headers are the first of these, if there is one. Only the rest are parsed.
    Group *base = nullptr;
    std::once_flag isTried;
    std::optional<Precompiled> result;
    /// Every word in the headers' text. A macro of another name can't change them.
    llvm::StringSet<> words;
    /// The names by which the headers include each other, or ask for others.
    std::set<std::string> names;
  };
  struct Member {
    Group *group;
    std::vector<std::string> macros;
  };

  bool isBuilt(Group &group);
  void build(Group &group);
  bool buildPass(Group &group, const std::string &header, StringRef gpu, Precompiled &result);

  const Hipcc &hipcc;
  const std::string scratch;
  const Run run;
  std::list<Group> groups;
  /// By a unit's path and flags.
  std::map<std::pair<std::string, std::vector<std::string>>, Member> members;
  std::atomic<unsigned> headers = 0;
};

} // namespace hipshift
