#include "output/source_roots.h"

#include "core/disk.h"
#include "core/text_file.h"
#include "output/manifest.h"
#include "report/encoding.h"
#include "rules/headers.h"

namespace hipshift {

SourceRoots::SourceRoots(const Tree &tree, StringRef output)
    : tree(tree), output(output), path(joinPath(output, StateFolder.str() + "/sources")) {
  llvm::json::Path::Root ignored;
  if (const std::optional<llvm::json::Value> list = llvm::expectedToOptional(readJson(path)))
    fromJSON(*list, stored, ignored);
  // A folder that is gone has nothing to keep. A clone of the output may name many such.
  for (const std::string &root : stored)
    if (isTaken(joinPath(output, root)))
      roots.insert(joinPath(output, root));
  roots.insert(tree.root);
}

bool SourceRoots::hasOtherSource(StringRef place) const {
  for (const std::string &root : roots)
    for (const std::string &name : {place.str(), rules::nameBeforeRename(place)})
      if (const std::string source = joinPath(root, name);
          isTaken(source) && (root != tree.root || !tree.holds(source)))
        return true;
  return false;
}

Error SourceRoots::save() const {
  std::vector<std::string> list;
  list.reserve(roots.size());
  for (const std::string &root : roots)
    list.push_back(utf8(relativePath(output, root)));
  if (list == stored)
    return Error::success();
  return writeAtomically(
      path,
      [&](llvm::raw_ostream &out) -> Error {
        out << llvm::json::Value(list) << '\n';
        return Error::success();
      },
      0644);
}

} // namespace hipshift
