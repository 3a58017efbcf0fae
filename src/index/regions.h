// Which #if branches of a file hipcc takes, which already belong to one vendor, and what the
// project's macros expand to there.
#pragma once

#include "mappings/table.h"
#include "mappings/toolkit_table.h"
#include "syntax/macro_expansion.h"
#include "syntax/syntax.h"

namespace hipshift {

/// The GPU architecture and the CUDA version that a translated file's tests see. The defaults are
/// those of include/hipshift/support/versions.h. A file gets lower ones if only its code for older
/// GPUs or toolkits can be carried over.
struct Levels {
  int arch = 800;                    ///< The value of `__CUDA_ARCH__` in device code.
  int version = cudaVersionNumber(); ///< The value of `CUDA_VERSION`.

  bool operator==(const Levels &) const = default;
};

/// Whether Levels decides the macro's value.
inline bool isLevelMacro(StringRef name) {
  return oneOf(name, {"__CUDA_ARCH__", "CUDA_VERSION", "CUDART_VERSION", "__CUDART_API_VERSION",
                      "__CUDACC_VER_MAJOR__", "__CUDACC_VER_MINOR__"});
}

int valueOfLevelMacro(StringRef name, Levels levels);

enum class Region : uint8_t {
  Live,
  /// The other side of a MaybeRocm branch. It is translated, since the build may not set the
  /// switch, but its errors are only warnings.
  BesideRocm,
  /// hipcc never takes it. It is translated, but gets no findings.
  Dead,
  /// The rest are left alone. hipcc takes this one if the build sets a switch such as USE_ROCM.
  MaybeRocm,
  /// Only hipcc takes it, as under `#ifdef __HIPCC__`.
  Rocm,
  /// Only NVIDIA's compilers take it, and the code has another branch for hipcc or needs none.
  Nvidia
};

inline bool isLeftAlone(Region region) { return region >= Region::MaybeRocm; }

/// What hipcc must hide in the conditions of a chain in order to take the right branch.
enum class Disguise : uint8_t { None, NotClang, NotNvcc };

struct TreeBranches;

class Regions {
public:
  /// Looks at the file alone, with none of the macros of its headers or includers.
  Regions(const Syntax &syntax, const Table &table, Levels levels = {});
  /// `file` is the file's number in the tree.
  Regions(const Syntax &syntax, std::shared_ptr<const TreeBranches> tree, uint32_t file);

  /// Gives the regions that the file would have at other levels.
  Regions withLevels(Levels other) const { return {syntax, tree, file, other}; }
  Levels levels() const { return chosenLevels; }
  /// Gives the levels of another file of the tree.
  Levels levelsOf(uint32_t other) const;

  Region of(uint32_t branch) const { return branches[branch].region; }
  Region at(uint32_t offset) const { return of(syntax.branchAt(offset)); }
  /// Whether hipcc takes the branch whenever it reads the file.
  bool isCertain(uint32_t branch) const { return branches[branch].certain; }
  /// Whether a token is in a condition whose chain already tests for HIP, and so must stay.
  bool isHipCondition(TokenId id) const;
  /// Whether the architecture or the version has a part in choosing the branch.
  bool dependsOnLevels(uint32_t branch) const { return branches[branch].dependsOnLevels; }
  /// Whether the newest GPU and toolkit may take the branch, if they reach its chain.
  bool isTakenByNewestCuda(uint32_t branch) const;
  Disguise disguiseOf(uint32_t branch) const { return branches[branch].disguise; }

  /// Gives the value under hipcc of a part of a branch's condition, or nothing if it is unknown.
  std::optional<int64_t> valueIn(uint32_t branch, ArrayRef<PpToken> part, bool isDevicePass,
                                 Disguise disguise) const;

  /// Whether any file of the tree, in any branch, or a -D defines or undefines the name.
  bool isMacroOfTree(StringRef name) const;

  /// Gives each list of tokens that a span may expand to under hipcc, or none if there are too
  /// many. Only the project's macros and those of -D are expanded. Where the build may define a
  /// macro differently, one of the lists keeps its name. A span in a macro's body sees the macros
  /// as they are at the end of the file.
  std::vector<PpTokens> expansions(Span span) const;
  /// Does the same for any tokens, as if they stood at `at`. If `expands` is given, only the names
  /// for which it holds are expanded.
  std::vector<PpTokens> expansions(ArrayRef<PpToken> written, TokenId at,
                                   llvm::function_ref<bool(const PpToken &)> expands = {}) const;
  /// Whether a macro of this name puts its arguments into the text or the constraints of an asm
  /// statement, or uses a macro that does.
  bool buildsAssembly(StringRef name) const;

private:
  struct State {
    Region region = Region::Live;
    bool certain = true;
    bool testsForHip = false;
    bool dependsOnLevels = false;
    Disguise disguise = Disguise::None;
  };
  class Classifier;

  Regions(const Syntax &syntax, std::shared_ptr<const TreeBranches> tree, uint32_t file,
          Levels levels);

  const Syntax &syntax;
  std::shared_ptr<const TreeBranches> tree;
  uint32_t file;
  Levels chosenLevels;
  std::vector<State> branches;
};

} // namespace hipshift
