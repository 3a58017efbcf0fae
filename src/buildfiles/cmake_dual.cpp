#include "buildfiles/cmake_dual.h"

#include "buildfiles/toolchain_files.h"
#include "buildfiles/toolkit.h"

namespace hipshift {
namespace {

constexpr StringRef Option = "option(USE_HIP \"Build for AMD GPUs, with ROCm\" OFF)";
constexpr StringRef Language = "${CUDA_OR_HIP}";

std::string heading(const BuildOptions &options, StringRef newline) {
  SmallVector<std::string> lines{Option.str(), "set(CUDA_OR_HIP CUDA)", "if(USE_HIP)",
                                 "  include(\"${CMAKE_CURRENT_LIST_DIR}/" + options.toolchain +
                                     "/" + DualCMakeModuleName.str() + "\")"};
  if (options.hostUnitsUseThrust)
    lines.emplace_back("  hipshift_host_units_use_thrust()");
  lines.append({"endif()", "", ""});
  return llvm::join(lines, newline);
}

/// The module changes the conditions in a target's properties itself, once the target is complete.
bool setsTargetsOwn(const CMakeCommand &command) {
  return StringRef(command.name).starts_with("target_") || command.name == "add_compile_options";
}

std::string forBoth(const CMakeCommand &command, const Word &argument) {
  if (argument.text.trim('"') == "CUDA" &&
      oneOf(StringRef(argument.result).trim('"'), {"HIP", "CXX HIP"})) {
    const auto [before, after] = argument.text.split("CUDA");
    return ((argument.result == "CXX HIP" ? "CXX " : "") + before + Language + after).str();
  }
  if (setsTargetsOwn(command) || command.name == "message")
    return argument.text.str();
  return llvm::join(llvm::split(argument.text, "COMPILE_LANGUAGE:CUDA"),
                    ("COMPILE_LANGUAGE:" + Language).str());
}

/// Matches `/usr/local/cuda/bin/nvcc` and `/usr/local/cuda/lib64/libcudart.so`.
bool namesToolkitFile(StringRef value) {
  return toolkitPathLength(value) &&
         (value.ends_with("/nvcc") || value.ends_with(".so") || value.ends_with(".a"));
}

/// Gives the command before which the option goes: the outermost one that holds `project`.
const CMakeCommand *placeOfOption(ArrayRef<CMakeCommand> commands) {
  const CMakeCommand *outermost = nullptr;
  int depth = 0;
  for (const CMakeCommand &command : commands) {
    if (depth == 0)
      outermost = &command;
    if (command.name == "project")
      return outermost;
    depth += depthChangeOf(command);
  }
  return nullptr;
}

/// Gives the empty place before the lines of comment that stand right above a command.
StringRef beforeComments(StringRef command, StringRef file) {
  StringRef before = file.take_front(command.begin() - file.begin());
  while (before.ends_with("\n")) {
    const size_t start = before.drop_back().rfind('\n') + 1;
    // The comment that opens the file is about the file.
    if (start == 0 || !before.substr(start).starts_with("#") || before.substr(start).contains("]]"))
      break;
    before = before.take_front(start);
  }
  const bool reachesTop = before.count('\n') == 1 && before.starts_with("#");
  return reachesTop ? command.take_front(0) : before.take_back(0);
}

} // namespace

void editForBothVendors(ArrayRef<CMakeCommand> commands, const BuildOptions &options,
                        BuildEditor &editor) {
  std::vector<std::pair<StringRef, std::string>> edits;
  for (const CMakeCommand &command : commands)
    for (const auto [n, argument] : llvm::enumerate(command.arguments)) {
      if (std::string text = forBoth(command, argument); text != argument.text)
        edits.emplace_back(argument.text, std::move(text));
      if (namesToolkitFile(command.value(n)) && command.value(0) != "CMAKE_CUDA_COMPILER")
        editor.report(
            BuildDiffers, argument.text,
            "the ROCm build would use this file of the CUDA toolkit's too; name it through "
            "${CUDAToolkit_LIBRARY_ROOT}");
    }
  // A folder with a project of its own may be built alone, and then has to set the variable itself.
  const CMakeCommand *place = placeOfOption(commands);
  if (!place && options.isTopmost && !commands.empty())
    place = &commands[commands.size() > 1 && commands[0].name == "cmake_minimum_required" ? 1 : 0];
  if (place && (!edits.empty() || (options.isTopmost && options.sourcesUseCuda))) {
    editor.replace(beforeComments(place->text, editor.text), heading(options, editor.newline));
    editor.edits.module = DualCMakeModuleName;
  }
  for (const auto &[part, text] : edits)
    editor.replace(part, text);
}

std::string withoutDualCMake(StringRef text) {
  const std::string out = withoutParagraph(text, Option, "endif()");
  return llvm::join(llvm::split(out, Language), "CUDA");
}

} // namespace hipshift
