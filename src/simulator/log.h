// How the simulator tells hipshift what it found.
#pragma once

#include "simulator/runtime/launch.h"
#include "trace/run_folder.h"

#include <llvm/Support/JSON.h>

namespace hipshift::simulator {

/// Gives a line of FaultsFile.
inline std::string logLine(const Fault &fault) {
  namespace json = llvm::json;
  std::string line;
  llvm::raw_string_ostream(line) << json::Value(
                                        json::Object{{"id", fault.id},
                                                     {"file", json::fixUTF8(fault.site.file)},
                                                     {"line", fault.site.line},
                                                     {"column", fault.site.column},
                                                     {"message", json::fixUTF8(fault.message)},
                                                     {"stops", fault.stops}})
                                 << '\n';
  return line;
}

} // namespace hipshift::simulator
