// The fuzzer's seeds, among which is each input that once broke a target.
#include "fuzz/targets.h"

#include "core/paths.h"

#include <gtest/gtest.h>

#include <filesystem>

namespace hipshift {
namespace {

namespace fs = std::filesystem;

TEST(FuzzSeeds, NoneBreaksItsTarget) {
  const char *const root = std::getenv("HIPSHIFT_SOURCE_DIR");
  ASSERT_TRUE(root) << "run it through ctest, or set HIPSHIFT_SOURCE_DIR";
  for (const fs::path &folder : fs::directory_iterator(fs::path(root) / "tests/fuzz/seeds")) {
    const fuzz::Target target = fuzz::targetNamed(folder.filename().string());
    ASSERT_TRUE(target) << folder;
    for (const fs::path &seed : fs::directory_iterator(folder))
      EXPECT_EXIT((target(llvm::cantFail(readFile(seed.string()))), _exit(0)),
                  testing::ExitedWithCode(0), "")
          << seed;
  }
}

} // namespace
} // namespace hipshift
