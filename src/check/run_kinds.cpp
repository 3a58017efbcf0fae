#include "check/run_kinds.h"

namespace hipshift {

const FindingKind AbsentLane{
    .id = "absent-lane",
    .severity = Severity::Warning,
    .summary = "a shuffle reads a lane that does not take part",
    .advice = "Make sure that the value is not used, or let every lane reach the shuffle.",
    .why = "CUDA leaves the value undefined, and NVIDIA's and AMD's GPUs may give different ones. "
           "The simulator gives 0, as AMD's instruction does.",
    .before = "if (i < n) sum += __shfl_down_sync(~0u, sum, 1);",
    .after = "sum = i < n ? sum : 0;\nsum += __shfl_down_sync(~0u, sum, 1);"};

const FindingKind ExitDiffers{
    .id = "exit-differs",
    .severity = Severity::Error,
    .summary = "the translated program fails, and the CUDA program did not",
    .advice = "-v shows what it prints.",
    .why = "The program's own check fails, or it crashes. If every launch agrees, the cause is in "
           "host code.",
    .before = "if (properties.major < 8) return 1;",
    .after = "// Ask for the feature that is needed, not for NVIDIA's number."};

const FindingKind HostDiffers{
    .id = "host-differs",
    .severity = Severity::Warning,
    .summary = "a kernel agrees with CUDA's, but the translated program gives it something else",
    .advice = "Check the host code before this launch. It may be right, if the value comes from "
              "the GPU's size or from a generator of the C++ library.",
    .why = "Each launch is replayed from recorded data, so a fault in host code shows only in the "
           "program's own run.",
    .before = "const int blocks = count / properties.warpSize / 4;",
    .after = "const int blocks = count / 32 / 4;"};

const FindingKind KernelHang{
    .id = "kernel-hang",
    .severity = Severity::Error,
    .summary = "a kernel never ends",
    .advice = "Let no lane wait for another lane of its wave: do the work inside the loop that "
              "takes the lock.",
    .why = "The lanes of an AMD GPU's wave have one program counter, so those that spin keep the "
           "others from going on. The simulator saw all threads and all memory come back to an "
           "earlier state.",
    .before = "while (atomicCAS(lock, 0, 1)) {}\n++*count;\natomicExch(lock, 0);",
    .after = "atomicAdd(count, 1);"};

const FindingKind KernelTrap{
    .id = "kernel-trap",
    .severity = Severity::Error,
    .summary = "a kernel does what ends it on the GPU, or ruins its results",
    .advice = "Fix the cause at this line.",
    .why = "A failed assertion, a trap, a call through a bad pointer or a misaligned atomic "
           "operation ends the launch, with no word of where.",
    .before = "assert(warpSize == blockDim.x);",
    .after = "assert(blockDim.x == 32);"};

const FindingKind NotCompared{.id = "not-compared",
                              .severity = Severity::Warning,
                              .summary = "`verify` could not judge a launch, or the whole run",
                              .advice = "Test this part on an AMD GPU.",
                              .why = "It may be wrong, although `verify` finds no difference. It "
                                     "is an error if no launch at all was compared.",
                              .before = "hipshift verify out --against other.trace -- ./app",
                              .after = "hipshift verify out --against app.trace -- ./app"};

const FindingKind NotSimulated{
    .id = "not-simulated",
    .severity = Severity::Error,
    .summary = "the program reaches something that the simulator does not model",
    .advice = "Run this part on an AMD GPU. `hipshift verify` can still replay the program's own "
              "kernels.",
    .why = "The simulator makes up no result, so it stops the program here.",
    .before = "hipshift simulate out -- ./uses-hipblas",
    .after = "hipshift verify out --against app.trace -- ./uses-hipblas"};

const FindingKind ReadOutside{
    .id = "read-outside",
    .severity = Severity::Error,
    .summary = "a kernel reads outside an allocation or a variable",
    .advice = "Keep the index in bounds.",
    .why = "The value is whatever lies there, which differs between GPUs, and the read may end the "
           "program. For `verify` this is a warning if the launch ran to its end.",
    .before = "y[i] = x[i];",
    .after = "if (i < n) y[i] = x[i];"};

const FindingKind ResultDiffers{
    .id = "result-differs",
    .severity = Severity::Error,
    .summary = "from the same inputs, a kernel computes something else than it did with CUDA",
    .advice = "Start with the first launch. The line is the one that stored the element, or the "
              "kernel's own if nothing did.",
    .why = "The port is wrong, or the kernel relies on something that only NVIDIA's GPUs do.",
    .before = "const int lane = threadIdx.x % 64;",
    .after = "const int lane = threadIdx.x % 32;"};

const FindingKind SetApart{
    .id = "set-apart",
    .severity = Severity::Note,
    .summary = "a result differs, but two runs on right GPUs could differ as much",
    .advice = "If this result matters, give the program a check of its own.",
    .why = "It depends on the order of threads, on a clock, on random numbers or on rounding, so "
           "`verify` can't tell whether it is right.",
    .before = "kept[atomicAdd(count, 1)] = i;",
    .after = "kept[rank[i]] = i;"};

const FindingKind WriteOutside{
    .id = "write-outside",
    .severity = Severity::Error,
    .summary = "a kernel writes outside an allocation or a variable",
    .advice = "Keep the index in bounds.",
    .why = "It overwrites whatever lies there, which differs between GPUs, or ends the program.",
    .before = "y[i] = 0;",
    .after = "if (i < n) y[i] = 0;"};

} // namespace hipshift
