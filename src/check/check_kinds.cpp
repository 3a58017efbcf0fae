// The kinds of finding that compiling gives.
#include "check/diagnostics.h"

namespace hipshift {

const FindingKind CompileError{
    .id = "compile-error",
    .severity = Severity::Error,
    .summary = "hipcc does not compile the translation",
    .advice = "If the project's build passes flags that this needs, give them after `--`, or use "
              "--build.",
    .why =
        "The unit will not build on ROCm. The message is the compiler's own, and is shown at the "
        "line of the CUDA source.",
    .before = "# app/a.cu uses TILE, which its Makefile defines\nhipshift check app",
    .after = "hipshift check app -- -DTILE=16"};

const FindingKind LinkError{
    .id = "link-error",
    .severity = Severity::Error,
    .summary = "the translation compiles, but does not link",
    .advice = "If a library has the symbol, give its -l flag after `--`.",
    .why = "A symbol is defined nowhere, or twice, so no program comes of the units.",
    .before = "# app/a.cu calls zlib's compress\nhipshift check app --depth link",
    .after = "hipshift check app --depth link -- -lz"};

const FindingKind MissingHeader{
    .id = "missing-header",
    .severity = Severity::Error,
    .summary = "a header is not installed here, which is no fault of the port",
    .advice = "Install the package that has it, or name its folder with -I. If the project's build "
              "makes the header, use --build.",
    .why = "The compiler stops at a missing header, so the rest of the unit is not checked.",
    .before = "# app/a.cu includes <mpi.h>\nhipshift check app",
    .after = "hipshift check app -I /opt/openmpi/include"};

const FindingKind OutOfMemory{
    .id = "out-of-memory",
    .severity = Severity::Error,
    .summary = "hipcc ran out of memory, even with no other job running",
    .advice = "Give the machine more memory, or split the unit.",
    .why = "The unit was not checked, so it may have errors that are not shown.",
    .before = "docker run --memory 1g IMAGE hipshift check app",
    .after = "docker run --memory 8g IMAGE hipshift check app"};

const FindingKind TimeLimit{
    .id = "time-limit",
    .severity = Severity::Error,
    .summary = "hipcc was stopped at the time limit",
    .advice = "Raise the limit with --timeout, or split the unit.",
    .why = "The unit was not checked, so it may have errors that are not shown.",
    .before = "hipshift check app --timeout 1",
    .after = "hipshift check app --timeout 1800"};

const FindingKind CompilerWarning{
    .id = "compiler-warning",
    .severity = Severity::Warning,
    .summary = "the translation compiles, but Clang warns that it does not do what it seems to",
    .advice = "Fix it in the CUDA source. It may work with nvcc only by chance.",
    .why = "C++ leaves the result of such code open, so ROCm's compiler may give another one than "
           "nvcc did. Warnings about style are not shown.",
    .before = "float sums[4];\nsums[4] = 0;",
    .after = "float sums[5];\nsums[4] = 0;"};

const FindingKind NotChecked{
    .id = "not-checked",
    .severity = Severity::Error,
    .summary = "the check had no unit to compile, or could not give one to the compiler",
    .advice = "Check the paths and `exclude` in hipshift.toml. To compile a header alone, name it.",
    .why = "A check that compiles nothing would pass whatever the code is like.",
    .before = "hipshift check include",
    .after = "hipshift check include/kernels.cuh"};

} // namespace hipshift
