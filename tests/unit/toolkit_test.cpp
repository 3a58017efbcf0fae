#include "buildfiles/toolchain_files.h"
#include "index/regions.h"
#include "mappings/toolkit_table.h"

#include <gtest/gtest.h>

namespace hipshift {
namespace {

/// A support header must stand alone, so it is the one other place that has the number.
TEST(Toolkit, TranslatedCodeSeesTheVersionThatBuildsSee) {
  const std::string definition =
      "HIPSHIFT_CUDA_VERSION_AS(" + std::to_string(Levels().version) + ")";
  EXPECT_TRUE(toolchainText("versions.h").find(definition) != std::string::npos) << definition;
}

TEST(Toolkit, ASymbolBelongsToTheLibraryWithTheLongestName) {
  EXPECT_EQ(rocmLibraryOf("hipblasLtMatmul"), "hipblaslt");
  EXPECT_EQ(rocmLibraryOf("hipblasSgemm"), "hipblas");
  EXPECT_EQ(rocmLibraryOf("printf"), "");
}

} // namespace
} // namespace hipshift
