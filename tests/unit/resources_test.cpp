#include "check/resources.h"
#include "core/paths.h"

#include <gtest/gtest.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>

#include <fstream>

namespace hipshift {
namespace {

namespace fs = llvm::sys::fs;

constexpr uint64_t GiB = uint64_t{1} << 30;

class Machine : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_FALSE(fs::createUniqueDirectory("machine", root));
    write("proc/meminfo", "MemTotal:  99 kB\nMemAvailable:      8 kB\n");
  }
  void TearDown() override { EXPECT_FALSE(fs::remove_directories(root)); }
  void write(StringRef place, const char *text) {
    const std::string path = joinPath(root, place);
    ASSERT_FALSE(fs::create_directories(folderOf(path)));
    std::ofstream(path) << text;
  }

  llvm::SmallString<128> root;
};

TEST_F(Machine, WithNoGroup) {
  EXPECT_EQ(freeMemory(root), 8192U);
  EXPECT_EQ(coreQuota(root), std::nullopt);
}

TEST_F(Machine, TheTightestGroupAboveUsCountsAndItsPageCacheIsFree) {
  write("proc/self/cgroup", "0::/jobs/one\n");
  write("sys/fs/cgroup/jobs/one/memory.max", "max\n");
  write("sys/fs/cgroup/jobs/one/cpu.max", "max 100000\n");
  write("sys/fs/cgroup/jobs/memory.max", "5000\n");
  write("sys/fs/cgroup/jobs/memory.current", "3000\n");
  write("sys/fs/cgroup/jobs/memory.stat", "anon 1\ninactive_file 500\n");
  write("sys/fs/cgroup/jobs/cpu.max", "250000 100000\n");
  EXPECT_EQ(freeMemory(root), 2500U);
  EXPECT_EQ(coreQuota(root), 3U);
}

TEST_F(Machine, VersionOneInAContainer) {
  write("proc/self/cgroup", "4:memory:/docker/abc\n2:cpu,cpuacct:/docker/abc\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "4000\n");
  write("sys/fs/cgroup/memory/memory.usage_in_bytes", "4100\n");
  write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
  write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(freeMemory(root), 0U);
  EXPECT_EQ(coreQuota(root), 1U);
}

unsigned fill(MemoryGate &gate) {
  unsigned jobs = 0;
  for (; gate.hasRoom(); ++jobs)
    gate.enter(false);
  return jobs;
}

TEST(MemoryGate, OneJobMayAlwaysRun) {
  MemoryGate gate([] { return 0; });
  EXPECT_EQ(fill(gate), 1U);
}

TEST(MemoryGate, LearnsWhatAJobNeeds) {
  MemoryGate gate([] { return 10 * GiB; });
  gate.enter(false);
  gate.leave(2 * GiB);
  EXPECT_EQ(fill(gate), 4U);
}

TEST(MemoryGate, GivesWayToOtherUsers) {
  uint64_t free = 10 * GiB;
  MemoryGate gate([&] { return free; });
  gate.enter(false);
  EXPECT_TRUE(gate.hasRoom());
  free = GiB / 2;
  EXPECT_FALSE(gate.hasRoom());
}

TEST(MemoryGate, ALonerKeepsOthersOut) {
  MemoryGate gate([] { return 10 * GiB; });
  gate.enter(true);
  EXPECT_FALSE(gate.hasRoom());
  gate.leave(GiB);
  EXPECT_TRUE(gate.hasRoom());
}

} // namespace
} // namespace hipshift
