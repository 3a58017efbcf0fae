// Decides whether a kernel of the translation does what the recorded one did.
#pragma once

#include "simulator/replay/scene.h"

namespace hipshift::simulator {

struct Verdict {
  enum Kind : uint8_t { Same, SetApart, NotCompared, Differs }; ///< From the best to the worst.
  Kind kind = Same;
  /// Their messages go on from "launch 3 of 'kernel'".
  std::vector<Fault> findings;
  size_t elements = 0; ///< How many differ.
};

struct Bench {
  Device &simulator;
  Device &device; ///< What is judged: the simulator, or a GPU.
  Tolerance tolerance;
  /// Launches were left out, so variables that only kernels touch may have other values.
  bool followsGap;
};

/// The kernel is the scene's candidate, in its fast form.
Expected<Verdict> judge(Scene &scene, const Kernel &kernel, const Bench &bench);

} // namespace hipshift::simulator
