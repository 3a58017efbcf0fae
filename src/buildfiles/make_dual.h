// The forms in which a Makefile for both vendors has its changes.
#pragma once

#include "buildfiles/words.h"

namespace hipshift {

/// Gives the lines that include the module when make is run with USE_HIP=1.
std::string dualMakeHeading(StringRef toolchain, StringRef newline);

/// Gives `$(if $(HIP_NVCC),FOR-ROCM,FOR-CUDA)` around the part in which the two differ. If make
/// would misread that, it gives the text for CUDA.
std::string eitherText(StringRef forRocm, StringRef forCuda);

} // namespace hipshift
