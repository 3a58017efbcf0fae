// A replay says nothing of host code. So a recorded launch is also compared with the one that the
// translated program made itself, from its own data.
#pragma once

#include "simulator/replay/scene.h"

namespace hipshift::simulator {

struct OwnLaunch {
  enum Kind : uint8_t { Unknown, Same, Differs };
  Kind kind = Unknown;
  std::string cause; ///< Of a difference: what the host gave the kernel, such as "count = 99".
};

/// `own` is a launch of `ownRun`.
Expected<OwnLaunch> compareOwn(const Scene &scene, const trace::Trace &ownRun,
                               const trace::Launch &own, Tolerance tolerance);

} // namespace hipshift::simulator
