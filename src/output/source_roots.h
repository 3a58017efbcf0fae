// The folders from which an output folder has been filled. Several runs, each on other sources, may
// share one output, and one of them must not remove what another wrote.
#pragma once

#include "tree/tree.h"

namespace hipshift {

/// The file is a JSON list of the folders, each as seen from the output.
class SourceRoots {
public:
  SourceRoots(const Tree &tree, StringRef output);

  /// Whether a file of the output that this run did not write has a source that the run left out.
  bool hasOtherSource(StringRef place) const;
  Error save() const;

private:
  const Tree &tree;
  const std::string output, path;
  std::vector<std::string> stored;
  std::set<std::string> roots;
};

} // namespace hipshift
