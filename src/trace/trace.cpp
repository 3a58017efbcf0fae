#include "trace/trace.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Compression.h>
#include <llvm/Support/EndianStream.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/xxhash.h>

namespace hipshift::trace {

namespace json = llvm::json;
namespace zstd = llvm::compression::zstd;
using llvm::support::endian::read64le;

namespace {

constexpr StringRef Magic = "hipshift trace ", Version = "1";
constexpr char ContentRecord = 'C', LaunchRecord = 'L', OmissionsRecord = 'O', RunRecord = 'R';
/// A record starts with its kind, its payload's length and its payload's hash.
constexpr size_t HeadBytes = 1 + 8 + 8;
/// A content's payload starts with its id and its size.
constexpr size_t IdBytes = 32, ContentHeadBytes = IdBytes + 8;

void writeNumber(uint64_t number, llvm::raw_ostream &out) {
  llvm::support::endian::write(out, number, llvm::endianness::little);
}

void writeRecord(char kind, StringRef payload, llvm::raw_ostream &out) {
  out << kind;
  writeNumber(payload.size(), out);
  writeNumber(llvm::xxh3_64bits(payload), out);
  out << payload;
}

void writeJson(char kind, json::Object object, llvm::raw_ostream &out) {
  std::string text;
  llvm::raw_string_ostream(text) << json::Value(std::move(object));
  writeRecord(kind, text, out);
}

uint64_t sizeOfContent(StringRef payload) { return read64le(payload.data() + IdBytes); }

bool readExtent(const std::vector<int64_t> &numbers, std::array<uint32_t, 3> &extent) {
  const auto fits = [](int64_t n) { return n > 0 && n <= UINT32_MAX; };
  if (numbers.size() != extent.size() || !llvm::all_of(numbers, fits))
    return false;
  llvm::copy(numbers, extent.begin());
  return true;
}

} // namespace

// LLVM's JSON library finds these by their names.
static json::Value toJSON(const Buffer &buffer) {
  return json::Object{{"address", buffer.address},   {"size", buffer.size},
                      {"variable", buffer.variable}, {"before", buffer.before},
                      {"after", buffer.after},       {"again", buffer.again}};
}

static bool fromJSON(const json::Value &value, Buffer &buffer, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("address", buffer.address) && object.map("size", buffer.size) &&
         object.map("variable", buffer.variable) && object.map("before", buffer.before) &&
         object.map("after", buffer.after) && object.map("again", buffer.again);
}

static bool fromJSON(const json::Value &value, Launch &launch, json::Path path) {
  json::ObjectMapper object(value, path);
  std::vector<int64_t> grid, block;
  const auto fromHex = [](std::string &text) {
    return llvm::tryGetFromHex(std::string(text), text);
  };
  return object && object.map("program", launch.program) && object.map("number", launch.number) &&
         object.map("kernel", launch.kernel) && object.map("grid", grid) &&
         object.map("block", block) && object.map("shared", launch.sharedBytes) &&
         object.map("cooperative", launch.isCooperative) &&
         object.map("varying_inputs", launch.hasVaryingInputs) &&
         object.map("arguments", launch.arguments) && object.map("buffers", launch.buffers) &&
         readExtent(grid, launch.grid) && readExtent(block, launch.block) &&
         llvm::all_of(launch.arguments, fromHex);
}

static bool fromJSON(const json::Value &value, Run &run, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("command", run.command) && object.map("status", run.status) &&
         object.map("launches_of_kernel", run.limits.launchesOfKernel) &&
         object.map("bytes", run.limits.bytes);
}

ContentId idOf(StringRef bytes) {
  const llvm::XXH128_hash_t hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(bytes));
  return llvm::utohexstr(hash.high64, true, 16) + llvm::utohexstr(hash.low64, true, 16);
}

void writeHeading(llvm::raw_ostream &out) { out << Magic << Version << '\n'; }

void writeContent(StringRef bytes, llvm::raw_ostream &out) {
  SmallVector<uint8_t, 0> packed;
  zstd::compress(llvm::arrayRefFromStringRef(bytes), packed, zstd::BestSpeedCompression);
  std::string payload = idOf(bytes);
  llvm::raw_string_ostream stream(payload);
  writeNumber(bytes.size(), stream);
  stream << llvm::toStringRef(packed);
  writeRecord(ContentRecord, payload, out);
}

void writeLaunch(const Launch &launch, llvm::raw_ostream &out) {
  json::Array arguments;
  for (const std::string &bytes : launch.arguments)
    arguments.push_back(llvm::toHex(bytes));
  writeJson(LaunchRecord,
            json::Object{{"program", json::fixUTF8(launch.program)},
                         {"number", launch.number},
                         {"kernel", json::fixUTF8(launch.kernel)},
                         {"grid", json::Array(launch.grid)},
                         {"block", json::Array(launch.block)},
                         {"shared", launch.sharedBytes},
                         {"cooperative", launch.isCooperative},
                         {"varying_inputs", launch.hasVaryingInputs},
                         {"arguments", std::move(arguments)},
                         {"buffers", launch.buffers}},
            out);
}

void writeOmissions(const Omissions &omissions, llvm::raw_ostream &out) {
  json::Object counts;
  for (const auto &[reason, count] : omissions)
    counts[reason] = count;
  writeJson(OmissionsRecord, std::move(counts), out);
}

void writeRun(const Run &run, llvm::raw_ostream &out) {
  writeJson(RunRecord,
            json::Object{{"command", json::Array(llvm::map_range(run.command, json::fixUTF8))},
                         {"status", run.status},
                         {"launches_of_kernel", run.limits.launchesOfKernel},
                         {"bytes", run.limits.bytes}},
            out);
}

Expected<Trace> Trace::read(StringRef path) {
  Trace trace;
  if (Error error = trace.add(path, /*isPart=*/false))
    return error;
  if (!trace.run)
    return failure(path + ": the trace is damaged: its end is missing");
  return trace;
}

Expected<Trace> Trace::readParts(StringRef folder) {
  std::vector<std::string> paths;
  std::error_code unread;
  for (llvm::sys::fs::directory_iterator entry(folder, unread), end; !unread && entry != end;
       entry.increment(unread))
    paths.push_back(entry->path());
  if (unread)
    return failure(folder + ": " + unread.message());
  llvm::sort(paths);
  Trace trace;
  for (const std::string &path : paths)
    if (Error error = trace.add(path, /*isPart=*/true))
      return error;
  return trace;
}

Error Trace::add(StringRef path, bool isPart) {
  auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!file)
    return failure(path + ": " + file.getError().message());
  const StringRef whole = files.emplace_back(std::move(*file))->getBuffer();
  auto [version, rest] = whole.split('\n');
  unsigned number = 0;
  if (!version.consume_front(Magic) || !llvm::to_integer(version.rtrim('\r'), number, 10))
    return failure(path + ": this is no trace. `hipshift record` writes one");
  if (version.ends_with("\r"))
    return failure(path + ": the trace is damaged: its line ends were converted. It is binary");
  if (version != Version)
    return failure(path + ": this trace has version " + version + ", and this hipshift reads " +
                   Version + ". Use the hipshift that recorded it");
  while (!rest.empty()) {
    if (rest.size() < HeadBytes || read64le(rest.data() + 1) > rest.size() - HeadBytes)
      return isPart ? Error::success()
                    : failure(path + ": the trace is damaged: its end is missing");
    const StringRef payload = rest.substr(HeadBytes, read64le(rest.data() + 1));
    if (llvm::xxh3_64bits(payload) != read64le(rest.data() + 9) || !addRecord(rest[0], payload))
      return failure(path + ": the trace is damaged, in the record at byte " +
                     Twine(whole.size() - rest.size()));
    rest = rest.drop_front(HeadBytes + payload.size());
  }
  return Error::success();
}

bool Trace::addRecord(char kind, StringRef payload) {
  const auto parse = [&]<class T>(T &into) {
    return !llvm::errorToBool(json::parse<T>(payload).moveInto(into));
  };
  Omissions more;
  switch (run ? 0 : kind) {
  case ContentRecord:
    contents.emplace(payload.take_front(IdBytes), payload);
    return payload.size() >= ContentHeadBytes;
  case LaunchRecord:
    return parse(launches.emplace_back()) && isWhole(launches.back());
  case OmissionsRecord:
    if (!parse(more))
      return false;
    for (const auto &[reason, count] : more)
      omissions[reason] += count;
    return true;
  case RunRecord:
    return parse(run.emplace());
  default:
    return false;
  }
}

bool Trace::isWhole(const Launch &launch) const {
  return llvm::all_of(launch.buffers, [&](const Buffer &buffer) {
    const auto isThere = [&](const ContentId &id) {
      const auto found = contents.find(id);
      return found != contents.end() && sizeOfContent(found->second) == buffer.size;
    };
    return isThere(buffer.before) && isThere(buffer.after) &&
           (buffer.again.empty() || isThere(buffer.again));
  });
}

Expected<std::string> Trace::content(const ContentId &id) const {
  const StringRef payload = contents.at(id);
  std::string bytes(sizeOfContent(payload), '\0');
  size_t size = bytes.size();
  if (Error error =
          zstd::decompress(llvm::arrayRefFromStringRef(payload.drop_front(ContentHeadBytes)),
                           reinterpret_cast<uint8_t *>(bytes.data()), size))
    return failure("the trace is damaged: " + toString(std::move(error)));
  return bytes;
}

void Trace::copyContent(const ContentId &id, llvm::raw_ostream &out) const {
  writeRecord(ContentRecord, contents.at(id), out);
}

} // namespace hipshift::trace
