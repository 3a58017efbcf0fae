#include "rules/torch_names.h"

#include "mappings/profile_tables.h"

namespace hipshift::rules {

const FindingKind TorchDevice{
    .id = "torch-device",
    .severity = Severity::Note,
    .summary = "a list or a switch has PyTorch's CUDA device, but not its HIP device",
    .advice = "PyTorch on ROCm calls its GPUs CUDA devices, so this is right unless the code must "
              "also serve DeviceType::HIP.",
    .why = "A tensor whose device type is HIP would match no entry.",
    .before = "switch (device.type()) {\ncase at::kCUDA: return runOnGpu();\n}",
    .after = "switch (device.type()) {\ncase at::kCUDA:\ncase at::kHIP: return runOnGpu();\n}"};

namespace {

enum class Naming : uint8_t {
  /// In version 2, only the headers move.
  Kept,
  /// In version 1, c10::cuda becomes c10::hip, and its guards and streams go on saying "CUDA":
  /// CUDAGuard becomes HIPGuardMasqueradingAsCUDA.
  Masquerading,
  /// Version 1 gives c10/cuda itself plain names, since the masquerading classes are built on it.
  Plain
};

Naming namingOf(const File &file) {
  const HipifyOptions &options = file.options.hipify;
  if (options.torch == Torch::V2)
    return Naming::Kept;
  const bool isCore =
      !options.torchCoreFolder.empty() && isWithin(file.indexed.path, options.torchCoreFolder);
  return isCore ? Naming::Plain : Naming::Masquerading;
}

bool isOfC10(const Row &row) { return *row.library == "c10"; }

/// Whether a row holds for a file. Version 2 keeps c10's names, and a tree that is maintained
/// against it chooses between cuDNN and MIOpen itself.
bool holds(const Row &row, const File &file) {
  if (*row.library == "plain")
    return file.options.plain;
  const bool isKept = isOfC10(row) || (*row.library == "aten" && file.options.plain);
  return !isKept || namingOf(file) != Naming::Kept;
}

/// PyTorch's build translates these folders, and so moves their headers.
bool isMovedHeader(StringRef path) {
  if (path.starts_with("THC"))
    return !path.starts_with("THCP");
  if (path.starts_with("ATen/native/"))
    return path.contains("/cuda/");
  return path.starts_with("c10/cuda/") || path.starts_with("ATen/cuda/");
}

void renameHeader(TokenId id, Renamer &renamer) {
  if (const std::string moved = torchHeader(renamer.nameAt(id), renamer.file); !moved.empty())
    renamer.rename(id, moved);
}

/// Matches `name` in `outer::name`.
bool isQualifiedBy(StringRef outer, TokenId name, const Tokens &tokens) {
  return tokens.is(name - 1, "::") && tokens.is(name - 2, outer);
}

/// Matches `name` in `at::cuda::name`.
bool isInAtCuda(TokenId name, const Tokens &tokens) {
  return isQualifiedBy("cuda", name, tokens) && isQualifiedBy("at", name - 2, tokens);
}

/// Gives the `parts` names of `a::b`, which starts at `first`, the last names of the row.
void renameParts(const Row &row, TokenId first, unsigned parts, Naming naming, Renamer &renamer) {
  StringRef hip = *row.hip;
  while (parts--) {
    StringRef last = hip.substr(hip.rfind(':') + 1);
    hip = hip.drop_back(last.size()).rtrim(':');
    if (naming == Naming::Plain)
      last.consume_back("MasqueradingAsCUDA");
    renamer.rename(first + 2 * parts, last);
  }
}

/// Renames what c10::cuda declares: `CUDAGuard`, or `CUDACachingAllocator::get` as a whole.
void renameMemberOfC10Cuda(TokenId id, Naming naming, Renamer &renamer) {
  const Tokens &tokens = renamer.file.tokens;
  const std::string key = "c10::cuda::" + tokens.text(id).str();
  ArrayRef<Row> rows;
  if (tokens.is(id + 1, "::"))
    rows = pytorchTable().name(key + "::" + tokens.text(id + 2).str());
  const unsigned parts = rows.empty() ? 1 : 2;
  if (rows.empty())
    rows = pytorchTable().name(key);
  if (rows.empty())
    return;
  renameParts(rows.front(), id, parts, naming, renamer);
  // at::cuda stays for what ATen itself declares; at::hip only opens c10::hip.
  if (isInAtCuda(id, tokens))
    renamer.rename(id - 2, "hip");
}

void renameName(TokenId id, Naming naming, Renamer &renamer) {
  const Tokens &tokens = renamer.file.tokens;
  const ArrayRef<Row> rows = pytorchTable().name(tokens.text(id));
  if (!rows.empty() && holds(rows.front(), renamer.file))
    return renamer.rename(id, rows.front().replacement(tokens.text(id)));
  if (naming == Naming::Kept || tokens.isMemberAccess(id - 1))
    return;
  const bool opensC10Cuda = naming == Naming::Plain && tokens.is(id - 1, "namespace");
  if (tokens.is(id, "cuda") && (opensC10Cuda || isQualifiedBy("c10", id, tokens)))
    return renamer.rename(id, "hip");
  renameMemberOfC10Cuda(id, naming, renamer);
}

/// For the device "CUDA", this matches `kCUDA`, `DeviceType::CUDA`, `Backend::CUDA` and
/// `DispatchKey::CUDA`.
bool isDevice(StringRef device, TokenId id, const Tokens &tokens) {
  StringRef name = tokens.text(id);
  if (name.consume_front("k"))
    return name == device;
  return name == device && tokens.is(id - 1, "::") &&
         oneOf(tokens.text(id - 2), {"DeviceType", "Backend", "DispatchKey"});
}

/// Matches `name` in `case a::b::name:`.
bool isCaseLabel(TokenId name, const Tokens &tokens) {
  TokenId before = name - 1;
  while (tokens.is(before, "::")) {
    --before;
    if (tokens.isName(before) && !tokens.is(before, "case"))
      --before;
  }
  return tokens.is(before, "case");
}

void reportDevice(TokenId id, Renamer &renamer) {
  const Tokens &tokens = renamer.file.tokens;
  if (!tokens.code.contains(id))
    return;
  const Scope &scope = renamer.file.syntax.scopeOf(id);
  const auto scopeHas = [&](StringRef device) {
    for (TokenId other = scope.head.end; other < tokens[scope.head.end].match; ++other)
      if (isDevice(device, other, tokens))
        return true;
    return false;
  };
  const bool isSwitch = isCaseLabel(id, tokens);
  // `{kCUDA, 0}` is one device, not a list of them.
  const bool isList = scope.kind == ScopeKind::List && scopeHas("CPU");
  if ((isSwitch || isList) && !scopeHas("HIP"))
    renamer.report(TorchDevice, id,
                   Twine(isSwitch ? "this switch" : "this list") +
                       " has the CUDA device, but not HIP");
}

} // namespace

void translateTorchNames(Renamer &renamer) {
  const Tokens &tokens = renamer.file.tokens;
  const Naming naming = namingOf(renamer.file);
  renamer.forEachName([&](TokenId id) {
    if (!tokens.isName(id))
      renameHeader(id, renamer);
    else if (!isDevice("CUDA", id, tokens))
      renameName(id, naming, renamer);
    else if (naming == Naming::Plain && tokens.is(id, "CUDA"))
      renamer.rename(id, "HIP");
    else
      reportDevice(id, renamer);
  });
}

std::string torchHeader(StringRef path, const File &file) {
  if (file.options.hipify.torch == Torch::None)
    return "";
  const ArrayRef<Row> rows = pytorchTable().header(path);
  if (!rows.empty() && holds(rows.front(), file) &&
      (!isOfC10(rows.front()) || namingOf(file) == Naming::Masquerading))
    return StringRef(rows.front().replacement(path)).trim("<>").str();
  return isMovedHeader(path) ? withHipWords(path) : "";
}

std::string plainTorchName(StringRef qualifier, StringRef name, const File &file) {
  if (file.options.hipify.torch == Torch::None)
    return "";
  const bool isKnownAlone = qualifier.empty() || !pytorchTable().name(name).empty();
  const std::string key = isKnownAlone ? name.str() : (qualifier + "::" + name).str();
  const ArrayRef<Row> rows = pytorchTable().name(key);
  return !rows.empty() && holds(rows.front(), file) ? rows.front().replacement(key) : "";
}

std::string withHipWords(StringRef path) {
  std::string text = path.str();
  for (const auto &[cuda, hip] :
       {std::pair<StringRef, StringRef>("cuda", "hip"), {"CUDA", "HIP"}, {"THC", "THH"}})
    for (size_t at = 0; (at = text.find(cuda, at)) != std::string::npos;)
      text.replace(at, cuda.size(), hip);
  return text;
}

std::set<std::string> torchWarpNamesIn(const Tokens &tokens) {
  std::set<std::string> names;
  for (TokenId id = 0; id < tokens.all.size(); ++id)
    if (tokens.is(id, "warp_size") && isInAtCuda(id, tokens))
      names.insert("at::cuda::warp_size");
    else if (oneOf(tokens.text(id), {"C10_WARP_SIZE", "WARP_SHFL", "WARP_SHFL_UP", "WARP_SHFL_DOWN",
                                     "WARP_SHFL_XOR", "WARP_BALLOT"}))
      names.emplace(tokens.text(id));
  return names;
}

} // namespace hipshift::rules
