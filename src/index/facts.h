// What one file contributes to the tree's index.
#pragma once

#include "index/block_sizes.h"
#include "index/dialect_facts.h"
#include "index/function_effects.h"
#include "index/pastes.h"
#include "index/plain_uses.h"
#include "index/regions.h"
#include "index/warp_widths.h"
#include "syntax/declarations.h"

namespace hipshift {

using FileId = uint32_t;
constexpr FileId NoFile = UINT32_MAX;

struct Include {
  std::string path; ///< With `/` for `\`.
  bool angled;
  uint32_t offset; ///< Of the header's name.
  Region region;
  bool certain; ///< Under no #if that hipcc might not take.
  bool nested;  ///< Inside a namespace, class or function, where no other header may go.
  FileId target = NoFile;
};

enum Trait : uint16_t {
  /// It has a name that the tables know.
  TraitShadows = 1,
  TraitHost = 2,
  TraitDevice = 4,
  TraitGlobal = 8,
  TraitTemplate = 16,
  /// A function or macro that calls cudaGetLastError or cudaPeekAtLastError.
  TraitReadsLastError = 32,
  /// A `typedef` or `using` outside functions. Its target is the type's last name; `*` for a
  /// pointer; or empty for any other type that one name does not tell.
  TraitAlias = 64,
  /// Not a declaration: the file names this CUDA struct or function.
  TraitMention = 128,
  /// A class or an enum that is defined here. Its target is `:` if it has a base.
  TraitClass = 256,
  /// A class's member that has the name of one of CUDA's members or functions.
  TraitMember = 512,
  /// A CUDA name that is declared outside any class.
  TraitNonMember = 1024,
  /// Not a declaration: this CUDA function is a whole argument, as in `X(cuInit)`.
  TraitListed = 2048,
  /// Not a declaration: the file uses this name as a number of lanes.
  TraitLaneCount = 4096,
  /// A function that takes `...` or `auto`.
  TraitTakesAnyType = 8192,
  /// A prototype that starts with a name before its return type. That name, which is its target,
  /// may be a macro for execution spaces.
  TraitPrefixed = 16384,
  /// A macro's definition. Its target is the whole `#define`, without that keyword.
  TraitDefinition = 32768,
  TraitSpaces = TraitHost | TraitDevice | TraitGlobal
};

struct Symbol {
  std::string name;
  uint16_t traits = 0;
  Form form = Form::Variable;
  bool conditional = false; ///< Under an #if that may go either way.
  std::string scope;        ///< As scopePath gives it.
  std::string signature;    ///< As signatureOf gives it.
  std::string target;       ///< What a namespace alias stands for, or what the traits say.
  std::vector<Paste> pastes;
};

struct Facts {
  std::vector<Include> includes;
  std::vector<Symbol> symbols; ///< By name.
  std::vector<std::string> usedNamespaces;
  std::vector<std::string> locals; ///< Names that the tables know, declared inside functions.
  std::vector<std::pair<std::string, uint32_t>> macros; ///< All that it defines, and where.
  DialectFacts dialect;
  std::vector<FunctionEffects> functions;
  BlockSizes blocks;
  PlainUses plainUses;
  bool isSupport = false; ///< One of our support headers.
  bool hasCudaNames = false;
  bool hasKernels = false;
  bool testsLevels = false;
  /// It may ask the runtime for a device's compute capability.
  bool readsCapability = false;
  /// It includes HIP only if __HIP_PLATFORM_AMD__ is set, which hipcc before ROCm 6 does not do.
  bool awaitsPlatform = false;
  /// A ROCm branch uses warp operations, or gives a width to this file's.
  bool rocmBranchUsesWarps = false;
  std::vector<RocmWidth> rocmWidths;
  /// Where it first counts on the order of a fragment's elements, if it sees WMMA at all.
  std::optional<uint32_t> fragmentOrderAt;
};

// Facts mention these calls, as they do CUDA's types.
constexpr StringRef RuntimeCompile = "nvrtcCreateProgram";
constexpr StringRef LastErrorCall = "cudaGetLastError"; ///< For cudaPeekAtLastError too.

// Facts mention these too. They are no names, so that no declaration is taken for one.
/// Any vector type.
constexpr StringRef AnyVectorType = "<vector>";
/// A class has cudaDeviceProp as a base.
constexpr StringRef DerivedProperties = "<derived properties>";
/// A device property's name is a whole argument, as in `FIELD(major)`. The target is what is
/// called, or empty if that is a macro's parameter.
constexpr StringRef PassedProperty = "<passed property>";
/// The program allocates memory on a device.
constexpr StringRef DeviceMemory = "<device memory>";
/// It allocates or maps memory that a device shares with the host, or with another device.
constexpr StringRef MappedMemory = "<mapped memory>";

constexpr StringRef DeviceProperties = "cudaDeviceProp";

inline bool isBuiltinIndex(StringRef word) {
  return oneOf(word, {"threadIdx", "blockIdx", "blockDim", "gridDim"});
}

inline bool isLastErrorCall(StringRef word) {
  return word == LastErrorCall || word == "cudaPeekAtLastError";
}

Facts gatherFacts(const Syntax &syntax, const Regions &regions, const Table &table);

/// The execution space that a keyword gives, or 0.
uint16_t spaceOf(StringRef word);

} // namespace hipshift
