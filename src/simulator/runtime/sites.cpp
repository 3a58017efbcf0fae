#include "simulator/runtime/sites.h"

#include <deque>

namespace hipshift::simulator {
namespace {

std::deque<Site> &sites() {
  static auto *const all = new std::deque<Site>;
  return *all;
}

} // namespace

int addSite(Site site) {
  sites().push_back(std::move(site));
  return static_cast<int>(sites().size()) - 1;
}

const Site &siteAt(int number) { return sites()[number]; }

} // namespace hipshift::simulator
