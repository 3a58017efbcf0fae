// Finds what a project's own ROCm code expects of the translation.
#pragma once

#include "engine/project.h"

namespace hipshift {

/// A port by macros is a header that a switch such as USE_HIP turns on, and that defines CUDA's
/// names: `#define cudaFree hipFree`. A unit for which it defines all that is needed builds on ROCm
/// already, and its files get IndexedFile::ownPort. For any other unit those macros do not count,
/// since its translation builds without the switch.
void surveyOwnPorts(const Project &project, std::vector<IndexedFile> &files);

} // namespace hipshift
