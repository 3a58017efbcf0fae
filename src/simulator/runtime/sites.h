// The places in compiled kernels of which the runtime may have something to say.
#pragma once

#include <cstdint>
#include <string>

namespace hipshift::simulator {

enum class Real : uint8_t { None, Half, BFloat16, Float, Double };

struct Site {
  /// The innermost line of the project's own code, where there is one. Its file is then spelled
  /// from the project's root.
  std::string file;
  unsigned line = 1, column = 1;
  bool isInProject = false;
  bool callsShuffle = false; ///< That line calls a shuffle itself, and not through a library.
  Real stores = Real::None;
};

/// Numbers go up, and a wave runs the sites of a function in their order. No kernel may be running.
int addSite(Site site);
const Site &siteAt(int number);

} // namespace hipshift::simulator
