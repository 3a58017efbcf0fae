#include "simulator/replay/scene.h"

namespace hipshift::simulator {
namespace {

auto fieldsOf(const View &view) {
  return [&view](size_t offset, std::string *path) { return view.fieldAt(int64_t(offset), path); };
}

auto fieldsOf(const Reading &reading) {
  return [&reading](size_t offset, std::string *path) { return reading.fieldAt(offset, path); };
}

StringRef textOf(ArrayRef<char> bytes) { return {bytes.data(), bytes.size()}; }

uint64_t wordAt(StringRef bytes, size_t offset) {
  uint64_t word = 0;
  memcpy(&word, bytes.data() + offset, sizeof word);
  return word;
}

void setWord(std::string &bytes, size_t offset, uint64_t word) {
  memcpy(bytes.data() + offset, &word, sizeof word);
}

} // namespace

Expected<Scene> Scene::make(const trace::Trace &trace, const trace::Launch &launch,
                            const Candidate &candidate, const Traits &traits) {
  Scene scene(launch, candidate, traits.followsPointers);
  const Code &code = *candidate.code;
  for (const std::string &name : traits.variables)
    scene.unrecordedBefore[name] = textOf(code.program->variable(name)).str();
  std::vector<size_t> reached;
  for (const trace::Buffer &recorded : launch.buffers) {
    Buffer &buffer = scene.buffers.emplace_back(Buffer{&recorded});
    for (auto [id, bytes] : {std::pair(&recorded.before, &buffer.before),
                             {&recorded.after, &buffer.after},
                             {&recorded.again, &buffer.again}})
      if (Error error = id->empty() ? Error::success() : trace.content(*id).moveInto(*bytes))
        return error;
    // A variable that this kernel does not name may still be reached by a pointer.
    for (const std::string &name : traits.variables)
      if (!recorded.variable.empty() && sourceName(name) == sourceName(recorded.variable) &&
          (isManaged(code, name) || code.program->variable(name).size() == recorded.size)) {
        buffer.variable = name;
        buffer.reading.views = {viewOfVariable(code, name)};
        scene.unrecordedBefore.erase(name);
        reached.push_back(scene.buffers.size() - 1);
        break;
      }
  }
  for (const auto [bytes, view] : llvm::zip(launch.arguments, candidate.parameters)) {
    scene.addViews(bytes, fieldsOf(view), reached);
    for (size_t offset = 0; offset + 8 <= bytes.size(); offset += 8)
      scene.hasForeignPointer |= view.fieldAt(int64_t(offset)).kind == Field::Pointer &&
                                 wordAt(bytes, offset) && !scene.bufferAt(wordAt(bytes, offset));
  }
  for (size_t n = 0; traits.followsPointers && n < reached.size(); ++n) {
    const Reading reading = scene.buffers[reached[n]].reading;
    scene.addViews(scene.buffers[reached[n]].before, fieldsOf(reading), reached);
  }
  for (Buffer &buffer : scene.buffers)
    if (buffer.reading.views.empty())
      buffer.reading.views = {{buffer.recorded->variable.empty()
                                   ? "(a buffer that no argument points to)"
                                   : sourceName(buffer.recorded->variable)}};
  return scene;
}

std::optional<size_t> Scene::bufferAt(uint64_t pointer) const {
  std::optional<size_t> found;
  for (const auto [n, buffer] : llvm::enumerate(buffers))
    if (buffer.recorded->holds(pointer) &&
        (!found || buffer.recorded->address > buffers[*found].recorded->address))
      found = n;
  return found;
}

/// A pointer may be kept as a 64-bit integer, or among plain bytes.
void Scene::forEachPointer(StringRef bytes, FieldAt fieldAt,
                           llvm::function_ref<void(size_t, size_t, int64_t)> use) const {
  uint64_t lowest = UINT64_MAX, highest = 0;
  for (const Buffer &buffer : buffers) {
    lowest = std::min(lowest, buffer.recorded->address);
    highest = std::max(highest, buffer.recorded->address + buffer.recorded->size);
  }
  trace::forEachWord(bytes, [&](size_t offset, uint64_t word) {
    const std::optional<size_t> target =
        word >= lowest && word <= highest ? bufferAt(word) : std::nullopt;
    if (!target)
      return;
    if (const Field field = fieldAt(offset, nullptr);
        field.kind != Field::Number && (field.size == 8 || field.size == 1))
      use(offset, *target, int64_t(word - buffers[*target].recorded->address));
  });
}

void Scene::addViews(StringRef bytes, FieldAt fieldAt, std::vector<size_t> &reached) {
  constexpr size_t MostViews = 64; // A list or a tree has a pointer for each of its nodes.
  forEachPointer(bytes, fieldAt, [&](size_t offset, size_t target, int64_t into) {
    std::vector<View> &views = buffers[target].reading.views;
    if (views.empty())
      reached.push_back(target);
    if (views.size() >= MostViews || !buffers[target].variable.empty())
      return;
    View &view = views.emplace_back(View{.isArray = true, .start = into});
    view.type = fieldAt(offset, &view.name).pointee;
  });
}

std::string Scene::relocated(std::string bytes, FieldAt fieldAt, ArrayRef<char *> places) const {
  forEachPointer(bytes, fieldAt, [&](size_t offset, size_t target, int64_t into) {
    setWord(bytes, offset, uintptr_t(places[target] + into));
  });
  return bytes;
}

/// Buffers that touched stay together, since the end of one is then the start of the next.
std::vector<char *> Scene::place(Device &device, std::vector<char *> &allocated) const {
  std::vector<char *> places(buffers.size());
  std::vector<size_t> loose;
  for (const auto [n, buffer] : llvm::enumerate(buffers)) {
    if (!buffer.variable.empty() && !isManaged(*candidate.code, buffer.variable))
      places[n] = device.variable(*candidate.code, buffer.variable).data();
    if (!places[n])
      loose.push_back(n);
  }
  const auto startOf = [&](size_t n) { return buffers[n].recorded->address; };
  const auto endOf = [&](size_t n) { return startOf(n) + buffers[n].recorded->size; };
  std::ranges::sort(loose, {}, startOf);
  for (ArrayRef rest = loose; !rest.empty();) {
    size_t count = 1;
    while (count < rest.size() && startOf(rest[count]) == endOf(rest[count - 1]))
      ++count;
    const uint64_t base = llvm::alignDown(startOf(rest.front()), 256);
    allocated.push_back(device.allocate(endOf(rest[count - 1]) - base));
    for (const size_t n : rest.take_front(count))
      places[n] = allocated.back() + (startOf(n) - base);
    rest = rest.drop_front(count);
  }
  for (const auto [buffer, start] : llvm::zip(buffers, places))
    if (!buffer.variable.empty() && isManaged(*candidate.code, buffer.variable))
      device.copy(device.variable(*candidate.code, buffer.variable).data(),
                  static_cast<const void *>(&start), sizeof(char *));
  return places;
}

std::string Scene::readBack(Device &device, size_t index, ArrayRef<char *> places) const {
  const Buffer &buffer = buffers[index];
  std::string bytes(buffer.recorded->size, '\0');
  device.copy(bytes.data(), places[index], bytes.size());
  trace::forEachWord(bytes, [&](size_t offset, uint64_t word) {
    const uint64_t expected = wordAt(buffer.after, offset);
    if (word == expected)
      return;
    for (const auto [other, start] : llvm::zip(buffers, places))
      if (word - uintptr_t(start) <= other.recorded->size)
        return setWord(bytes, offset, other.recorded->address + (word - uintptr_t(start)));
    // Both point to something that has no counterpart, as into the device's heap.
    if (expected && !bufferAt(expected) && buffer.reading.fieldAt(offset).kind == Field::Pointer)
      setWord(bytes, offset, expected);
  });
  return bytes;
}

Played Scene::play(Device &device, const Kernel &kernel, Experiment *experiment) {
  std::vector<char *> allocated;
  const std::vector<char *> places = place(device, allocated);
  for (const auto [buffer, start] : llvm::zip(buffers, places)) {
    const std::string bytes = followsPointers
                                  ? relocated(buffer.before, fieldsOf(buffer.reading), places)
                                  : buffer.before;
    device.copy(start, bytes.data(), bytes.size());
  }
  setUnrecorded(unrecordedBefore);
  std::vector<std::string> arguments;
  for (const auto [bytes, view] : llvm::zip(launch.arguments, candidate.parameters))
    arguments.push_back(relocated(bytes, fieldsOf(view), places));
  Launch what{&kernel, launch.grid, launch.block, launch.sharedBytes, launch.isCooperative};
  for (const std::string &bytes : arguments)
    what.arguments.push_back(bytes.data());
  what.experiment = experiment;
  const bool logsStores = experiment && !experiment->stores.empty();
  for (size_t n = 0; logsStores && n < buffers.size(); ++n)
    experiment->stores[n] = {places[n], std::vector<int>(buffers[n].recorded->size, -1)};

  Played played{.faults = device.run(candidate, what)};
  for (size_t n = 0; n < buffers.size() && !played.stop(); ++n) {
    if (logsStores)
      buffers[n].reading.stores = std::move(experiment->stores[n].sites);
    played.contents.push_back(readBack(device, n, places));
  }
  for (const std::string &name : llvm::make_first_range(unrecordedBefore))
    unrecordedAfter.emplace(name, textOf(candidate.code->program->variable(name)));
  for (char *start : allocated)
    device.release(start);
  return played;
}

void Scene::setUnrecorded(const std::map<std::string, std::string> &values) const {
  for (const auto &[name, bytes] : values)
    llvm::copy(bytes, candidate.code->program->variable(name).data());
}

void Scene::finish() { setUnrecorded(unrecordedAfter); }

} // namespace hipshift::simulator
