// Decides, from all its uses, whether a macro such as `cuda##name` builds CUDA's names or the
// project's own.
#pragma once

#include "engine/project.h"

namespace hipshift {

/// Sets Paste::rewritten throughout the project's index.
void surveyPastes(Project &project);

} // namespace hipshift
