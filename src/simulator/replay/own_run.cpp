#include "simulator/replay/own_run.h"

#include <llvm/Support/FormatVariadic.h>

namespace hipshift::simulator {
namespace {

/// Rounding errors add up over a whole run, so real numbers must be this much further apart.
constexpr double Widening = 100;

/// Pairs the buffers that the same arguments point to, and the variables of one name.
std::map<size_t, const trace::Buffer *> pairBuffers(const Scene &scene, const trace::Launch &own) {
  std::map<size_t, const trace::Buffer *> pairs;
  for (const trace::Buffer &ours : own.buffers) {
    for (const auto [n, buffer] : llvm::enumerate(scene.buffers))
      if (!ours.variable.empty() && buffer.variable == ours.variable)
        pairs[n] = &ours;
    for (const auto [recorded, given] : llvm::zip(scene.launch.arguments, own.arguments))
      trace::forEachWord(recorded, [&](size_t offset, uint64_t word) {
        uint64_t pointer = 0;
        memcpy(&pointer, given.data() + offset, sizeof pointer);
        if (const std::optional<size_t> n = scene.bufferAt(word);
            n && pointer - ours.address == word - scene.buffers[*n].recorded->address)
          pairs[*n] = &ours;
      });
  }
  return pairs;
}

/// The two runs have other addresses.
std::vector<Field> otherValues(StringRef a, StringRef b, const Reading &reading,
                               Tolerance tolerance) {
  std::vector<Field> fields = differences(a, b, reading, tolerance);
  std::erase_if(fields, [](const Field &field) { return field.kind == Field::Pointer; });
  return fields;
}

std::string describe(const Field &field, const Reading &reading, StringRef recorded,
                     StringRef own) {
  std::string path;
  reading.fieldAt(field.offset, &path);
  return path + " = " + valueText(field, own) + ", where CUDA's had " + valueText(field, recorded);
}

std::string otherShapeOrArgument(const Scene &scene, const trace::Launch &own,
                                 Tolerance tolerance) {
  const auto shape = [](const trace::Launch &launch) -> std::string {
    return llvm::formatv("{0:$[x]} blocks of {1:$[x]} threads",
                         llvm::make_range(launch.grid.begin(), launch.grid.end()),
                         llvm::make_range(launch.block.begin(), launch.block.end()));
  };
  if (shape(own) != shape(scene.launch))
    return shape(own) + ", where CUDA's had " + shape(scene.launch);
  for (const auto [recorded, given, view] :
       llvm::zip(scene.launch.arguments, own.arguments, scene.candidate.parameters))
    if (const Reading reading{{view}}; view.type)
      for (const Field &field : otherValues(recorded, given, reading, tolerance))
        return describe(field, reading, recorded, given);
  return {};
}

} // namespace

Expected<OwnLaunch> compareOwn(const Scene &scene, const trace::Trace &ownRun,
                               const trace::Launch &own, Tolerance tolerance) {
  const Tolerance wide{tolerance.relative, Widening};
  const auto pairs = pairBuffers(scene, own);
  bool isClose = true, isSame = true;
  std::string inputs[2]; // One that the kernel only reads is the likelier cause.
  for (const auto [n, buffer] : llvm::enumerate(scene.buffers)) {
    const auto pair = pairs.find(n);
    if (pair == pairs.end() || pair->second->size != buffer.recorded->size) {
      if (pair != pairs.end())
        return OwnLaunch{};
      isSame &= buffer.before == buffer.after;
      continue;
    }
    std::string before, after;
    if (Error error = joinErrors(ownRun.content(pair->second->before).moveInto(before),
                                 ownRun.content(pair->second->after).moveInto(after)))
      return error;
    // What neither run wrote may never have been set.
    const auto wasWritten = [&](const Field &field) {
      return distance(field, buffer.before, buffer.after) != 0 ||
             distance(field, before, after) != 0;
    };
    isSame &=
        llvm::none_of(otherValues(buffer.after, after, buffer.reading, tolerance), wasWritten);
    isClose &= llvm::none_of(otherValues(buffer.after, after, buffer.reading, wide), wasWritten);
    const std::vector<Field> fields = otherValues(buffer.before, before, buffer.reading, wide);
    if (std::string &input = inputs[buffer.before != buffer.after];
        input.empty() && !fields.empty())
      input = describe(fields.front(), buffer.reading, buffer.before, before);
  }
  if (isClose)
    return OwnLaunch{isSame ? OwnLaunch::Same : OwnLaunch::Unknown};
  for (const std::string &cause : {otherShapeOrArgument(scene, own, wide), inputs[0], inputs[1]})
    if (!cause.empty())
      return OwnLaunch{OwnLaunch::Differs, cause};
  return OwnLaunch{};
}

} // namespace hipshift::simulator
