#include "index/call_graph.h"

namespace hipshift {
namespace {

/// One answer visits no more functions than this, which also bounds the depth of its search.
constexpr unsigned MostFunctions = 512;

} // namespace

void CallGraph::add(uint32_t file, ArrayRef<FunctionEffects> functions) {
  for (const FunctionEffects &function : functions) {
    definitions[function.name].push_back({file, &function});
    anyEffects |= function.own;
    if (function.mayRunOnDevice)
      for (const Call &call : function.calls)
        callers[call.callee].push_back({file, &function, call.crowd});
  }
}

uint16_t CallGraph::effectsOf(StringRef name, const FileBits &files) const {
  llvm::StringMap<uint16_t> known;
  return effectsOf(name, files, known);
}

uint16_t CallGraph::effectsOf(StringRef name, const FileBits &files,
                              llvm::StringMap<uint16_t> &known) const {
  const auto found = definitions.find(name);
  if (found == definitions.end() || known.size() > MostFunctions)
    return 0;
  if (const auto [earlier, isNew] = known.try_emplace(name); !isNew)
    return earlier->second;
  uint16_t ofAny = 0, ofAll = UINT16_MAX;
  for (const Place &place : found->second) {
    if (!files.contains(place.file))
      continue;
    uint16_t effects = place.function->own;
    for (const Call &call : place.function->calls)
      effects |= effectsOf(call.callee, files, known) & place.function->inherited;
    ofAny |= effects;
    ofAll &= effects;
  }
  // Many short functions share a name such as `next`, so a draw counts only if all of them have it.
  return known[name] = ofAny & (ofAll | ~EffectDraws);
}

bool CallGraph::anyHas(Effect effect, const FileBits &files) const {
  const auto hasIt = [&](const Place &place) {
    return place.function->own & effect && files.contains(place.file);
  };
  return anyEffects & effect && llvm::any_of(definitions, [&](const auto &entry) {
           return llvm::any_of(entry.second, hasIt);
         });
}

bool CallGraph::anyUncalledHas(Effect effect, const FileBits &files) const {
  const auto isNear = [&](const Place &place) { return files.contains(place.file); };
  const auto isNearHelper = [&](const Place &place) {
    return isNear(place) && !place.function->isKernel;
  };
  return llvm::any_of(definitions, [&](const auto &entry) {
    const auto calls = callers.find(entry.first());
    return llvm::any_of(entry.second, isNearHelper) &&
           (calls == callers.end() || llvm::none_of(calls->second, isNear)) &&
           effectsOf(entry.first(), files) & effect;
  });
}

Crowd CallGraph::crowdIn(StringRef name, const FileBits &files) const {
  llvm::StringMap<Crowd> known;
  return crowdIn(name, files, known);
}

Crowd CallGraph::crowdIn(StringRef name, const FileBits &files,
                         llvm::StringMap<Crowd> &known) const {
  const auto found = callers.find(name);
  if (found == callers.end() || known.size() > MostFunctions)
    return Crowd::Any;
  if (const auto [earlier, isNew] = known.try_emplace(name, Crowd::OneThread); !isNew)
    return earlier->second;
  std::optional<Crowd> largest;
  for (const Place &place : found->second)
    if (files.contains(place.file) && place.function->name != name)
      largest = std::max(largest.value_or(Crowd::OneThread),
                         std::min(place.crowd, crowdIn(place.function->name, files, known)));
  // A function that nothing here calls is a kernel, or is there for other programs.
  return known[name] = largest.value_or(Crowd::Any);
}

} // namespace hipshift
