// Says what a thread did wrong, and where.
#include "simulator/runtime/memory.h"
#include "simulator/runtime/running.h"

#include <cstring>
#include <ranges>

namespace hipshift::simulator {
namespace {

constexpr intptr_t NearBytes = 1 << 20;

std::string bytes(u64 count) { return std::to_string(count) + (count == 1 ? " byte" : " bytes"); }

void note(const char *id, int site, const std::string &message, bool stops) {
  Block &block = Block::running();
  const int known = siteInProject(site, self());
  const std::string text =
      "thread " + shown(self().index) + " of block " + shown(block.index) + " " + message;
  const std::scoped_lock lock(block.grid->mutex);
  block.grid->faults.try_emplace(stops ? Done : known, Fault{id, siteAt(known), text, stops});
  block.lastReported = site;
}

/// For example: "at offset 512 of an allocation of 512 bytes".
std::string whereIn(const memory::Allocation &object, const char *address) {
  return "at offset " + std::to_string(intptr_t(address) - intptr_t(object.start)) + " of " +
         (object.name.empty() ? "an allocation" : object.name) + " of " + bytes(object.size);
}

std::optional<memory::Allocation> nearestTo(const char *address) {
  const Block &block = Block::running();
  if (!block.isShared(address))
    return memory::find(address);
  const Launch &launch = block.grid->launch;
  memory::Allocation nearest{block.dynamicShared, launch.dynamicSharedBytes, 0,
                             "dynamic shared memory"};
  for (const Slice &variable : std::views::reverse(launch.kernel->sharedVariables))
    if (address < block.shared + variable.offset + variable.size + memory::GranuleBytes / 2)
      nearest = {block.shared + variable.offset, variable.size, 0, "a shared variable"};
  return nearest;
}

bool isOnSamePage(const char *a, const char *b) { return uintptr_t(a) >> 12 == uintptr_t(b) >> 12; }

} // namespace

std::string shown(const Extent &index) {
  if (index[1] == 0 && index[2] == 0)
    return std::to_string(index[0]);
  return "(" + std::to_string(index[0]) + ", " + std::to_string(index[1]) + ", " +
         std::to_string(index[2]) + ")";
}

int siteInProject(int site, const Thread &thread) {
  if (site >= 0 && siteAt(site).isInProject)
    return site;
  for (const int call : std::views::reverse(thread.chain->sites))
    if (siteAt(call).isInProject)
      return call;
  const int kernel = static_cast<Block *>(thread.block)->grid->launch.kernel->site;
  return site < 0 || siteAt(kernel).isInProject ? kernel : site;
}

void report(const char *id, int site, const std::string &message) {
  note(id, site, message, false);
}

void stop(const char *id, int site, const std::string &message) {
  note(id, site, message, true);
  Block::running().grid->isStopped = true;
  Block::running().abandon();
}

void stopAtMeeting(const char *id, const std::string &message) {
  stop(id, self().place / WaitKinds, message);
}

extern "C" {

/// Compiled code calls this for an access that it could not clear by itself. `variable` is the one
/// that the access is meant for, if that is known. The thread goes on where that does no harm.
void wave_check_access(const char *address, u64 size, int site, int isWrite, char *variable,
                       u64 variableSize) {
  Block &block = Block::running();
  const memory::Allocation arguments{const_cast<char *>(block.arguments),
                                     block.grid->argumentBytes};
  if (size == 0 || (!variable && (block.isPrivate(address) || arguments.holds(address, size))))
    return;
  const bool isInGap = memory::isInArena(address, size) ||
                       (block.isShared(address) && block.isShared(address + size));
  if (isInGap && block.lastReported == site)
    return;
  const std::optional<memory::Allocation> nearest =
      variable ? memory::Allocation{variable, variableSize, 0, "a variable"} : nearestTo(address);
  if (nearest && nearest->holds(address, size))
    return;
  const bool isNear = nearest && address > nearest->start - NearBytes &&
                      address < nearest->start + 2 * nearest->size + NearBytes;
  const std::string message = (isWrite ? "writes " : "reads ") + bytes(size) + " " +
                              (isNear     ? whereIn(*nearest, address)
                               : isInGap  ? "of memory that is not allocated, or was freed"
                               : !address ? "through a null pointer"
                                          : "of memory that is not the GPU's");
  const bool isReadable =
      isNear && (block.isPrivate(address) ||
                 (address >= nearest->start &&
                  isOnSamePage(nearest->start + nearest->size - 1, address + size - 1)));
  (isInGap || (isReadable && !isWrite) ? report : stop)(isWrite ? "write-outside" : "read-outside",
                                                        site, message);
}

/// An atomic operation at a misaligned address works on x86, but not on the GPU.
void wave_misaligned_atomic(const void *address, u32 size, int site) {
  if (Block::running().isShared(address))
    stop("kernel-trap", site,
         "makes an atomic operation on " + bytes(size) +
             " of shared memory at a misaligned address");
}

void wave_trap(int site) { stop("kernel-trap", site, "traps, or fails an assertion"); }
void wave_bad_call(int site) {
  stop("kernel-trap", site, "calls through a pointer to no function");
}

void wave_not_simulated(const char *what, int site) {
  stop("not-simulated", site, "reaches " + std::string(what) + ", which is not simulated");
}

/// A library's shuffles may read such lanes on purpose, and then drop the value.
void wave_absent_lane(u32 from) {
  const int site = self().place / WaitKinds;
  if (Block::running().lastReported != site && siteAt(siteInProject(site, self())).callsShuffle)
    report("absent-lane", site,
           "shuffles from lane " + std::to_string(from) + " of its wave, which is not there");
}
}

} // namespace hipshift::simulator
