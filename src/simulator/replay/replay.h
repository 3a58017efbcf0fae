#pragma once

/// The `main` of the program `replay`. It is in the simulator's library, which holds LLVM.
extern "C" int hipshift_replay(int argc, char **argv);
