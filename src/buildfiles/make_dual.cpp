#include "buildfiles/make_dual.h"

#include "buildfiles/make_syntax.h"
#include "buildfiles/toolchain_files.h"

namespace hipshift {
namespace {

constexpr StringRef Heading = "# `make USE_HIP=1` builds for AMD GPUs, with ROCm.";
/// Only the module sets this variable.
constexpr StringRef Choice = "$(if $(HIP_NVCC),", ScriptOr = "$(or $(HIP_NVCC),";

/// Whether the text can be one argument of a function: its brackets match, and hold all its commas.
bool isOneArgument(StringRef text) {
  int depth = 0;
  for (const char c : text) {
    depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    if (depth < 0 || (depth == 0 && c == ','))
      return false;
  }
  return depth == 0;
}

std::string choiceOf(StringRef forRocm, StringRef forCuda) {
  return (forRocm == "$(HIP_NVCC)" ? ScriptOr + forCuda + ")"
                                   : Choice + forRocm + "," + forCuda + ")")
      .str();
}

} // namespace

std::string dualMakeHeading(StringRef toolchain, StringRef newline) {
  return (Heading + newline + "ifeq ($(USE_HIP),1)" + newline +
          "include $(dir $(lastword $(MAKEFILE_LIST)))" + toolchain + "/" + DualMakeModuleName +
          newline + "endif" + newline + newline)
      .str();
}

std::string eitherText(StringRef forRocm, StringRef forCuda) {
  if (forRocm == forCuda)
    return forCuda.str();
  const auto [a, b] = std::ranges::mismatch(forRocm, forCuda);
  const size_t commonStart = a - forRocm.begin();
  size_t commonEnd = 0;
  while (commonStart + commonEnd < std::min(forRocm.size(), forCuda.size()) &&
         forRocm.drop_back(commonEnd).back() == forCuda.drop_back(commonEnd).back())
    ++commonEnd;
  // The choice grows from the difference outwards, until it starts and ends between two words.
  const auto isBetweenWords = [&](size_t at) {
    return StringRef(" \t,()\"'@").contains(forCuda[at]);
  };
  for (size_t start = commonStart + 1; start-- > 0;) {
    if (start > 0 && (!isBetweenWords(start - 1) || forCuda.take_front(start).ends_with("$(")))
      continue;
    for (size_t end = commonEnd + 1; end-- > 0;) {
      const StringRef rocm = forRocm.drop_front(start).drop_back(end),
                      cuda = forCuda.drop_front(start).drop_back(end);
      if ((end == 0 || isBetweenWords(forCuda.size() - end)) && isOneArgument(rocm) &&
          isOneArgument(cuda))
        return (forCuda.take_front(start) + choiceOf(rocm, cuda) + forCuda.take_back(end)).str();
    }
  }
  return forCuda.str();
}

std::string withoutDualMake(StringRef text) {
  const std::string body = withoutParagraph(text, Heading, "endif");
  std::string out;
  StringRef rest = body;
  while (!rest.empty()) {
    if (rest.consume_front("$(HIP_LINK) ") || rest.consume_front("$(HIP_HOST) ") ||
        rest.consume_front(" $(ROCM_CPPFLAGS)") || rest.consume_front("$(ROCM_CPPFLAGS) "))
      continue;
    const size_t length =
        rest.starts_with(Choice) || rest.starts_with(ScriptOr) ? referenceLength(rest) : 0;
    out += length ? parseCall(rest.take_front(length)).arguments.back() : rest.take_front(1);
    rest = rest.drop_front(std::max<size_t>(length, 1));
  }
  return out;
}

} // namespace hipshift
