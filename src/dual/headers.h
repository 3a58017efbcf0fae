// Generates the headers by which a ROCm build reads sources that have CUDA's spelling.
//
//   hipshift_names.h     defines the macros, and hipshift_hide_names.h takes them away again, since
//                        ROCm's own headers must not see them
//   hipshift_common.h    includes what any unit may need
//   hipshift_host.h      includes what a unit needs that has none of CUDA's headers
//   cublas_v2.h, ...     stand in for CUDA's headers, and include ROCm's
//   thrust/sort.h, ...   lead on to the header of the same name, with the macros hidden
#pragma once

#include "dual/names.h"

namespace hipshift::dual {

/// Gives their texts, and those of the support headers that they use, by their places.
std::map<std::string, std::string> generateHeaders(const Project &project,
                                                   ArrayRef<DraftFile> files, const Names &names);

} // namespace hipshift::dual
