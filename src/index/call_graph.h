// Who calls whom in a whole tree. Functions are told apart by their names alone, so overloads and
// the members of different classes count as one.
#pragma once

#include "index/file_bits.h"
#include "index/function_effects.h"

#include <llvm/ADT/StringMap.h>

namespace hipshift {

class CallGraph {
public:
  /// The functions must outlive the graph.
  void add(uint32_t file, ArrayRef<FunctionEffects> functions);

  /// The effects of a function and of all that it calls. Only definitions in `files` count.
  uint16_t effectsOf(StringRef name, const FileBits &files) const;
  /// How many threads of a wave may be in the function together, by its callers in `files`.
  Crowd crowdIn(StringRef name, const FileBits &files) const;
  /// Whether a function in `files` has the effect by its own text.
  bool anyHas(Effect effect, const FileBits &files) const;
  /// Whether one has it that is no kernel, and that no device code calls by name. An operator or a
  /// constructor is such a function, so any kernel may reach it.
  bool anyUncalledHas(Effect effect, const FileBits &files) const;
  /// Whether any function has EffectWaitsForFlag. Few trees do, which saves asking of each call.
  bool hasWaits() const { return anyEffects & EffectWaitsForFlag; }

private:
  struct Place {
    uint32_t file;
    const FunctionEffects *function;
    Crowd crowd = Crowd::Any; ///< At the calls, if the function is a caller.
  };
  using Places = llvm::StringMap<SmallVector<Place, 1>>;

  uint16_t effectsOf(StringRef name, const FileBits &files, llvm::StringMap<uint16_t> &known) const;
  Crowd crowdIn(StringRef name, const FileBits &files, llvm::StringMap<Crowd> &known) const;

  Places definitions, callers;
  uint16_t anyEffects = 0;
};

} // namespace hipshift
