// How a file of this folder adds to the command line, without the cost of including CLI11: it
// defines a `Registered` constant.
#pragma once

#include "cli/arguments.h"
#include "runner/run.h"

namespace hipshift {

/// Another program whose command line hipshift takes: `hipshift NAME ...`, or a link called NAME.
struct StandIn {
  StringRef name;
  /// One line for --help. With none, it is not listed.
  StringRef help;
  /// Takes what follows the name, and gives the exit code. An error is printed, and exits with 2.
  Expected<int> (*run)(StringRef name, ArrayRef<const char *> words);
};

enum OptionScope : uint8_t {
  ForTranslate = 1,
  ForCheck = 2,
  ForScan = 4,
  ForCompiling = ForTranslate | ForCheck,
  ForAll = ForCompiling | ForScan
};

struct Option {
  const char *name;
  /// A bool makes it a flag, and a vector one that can be repeated.
  std::variant<bool *, unsigned *, std::string *, std::vector<std::string> *> value;
  const char *type; ///< How the help calls the value.
  const char *help;
  uint8_t scope = ForAll;
  std::vector<std::string> choices; ///< If any, no other value is taken.
};

struct OptionGroup {
  std::vector<Option> options;
  /// Called before each run, whether or not one of the options was given, when the rest of the
  /// job is settled.
  Error (*apply)(const Arguments &arguments, Job &job);
  /// If set, called in place of the run, which it may start by calling `run`.
  Expected<Outcome> (*around)(const Arguments &arguments, const Job &job,
                              llvm::function_ref<Expected<Outcome>()> run) = nullptr;
};

template <class Item> struct Registered {
  explicit Registered(Item item) { all().push_back(std::move(item)); }
  static std::vector<Item> &all() {
    static std::vector<Item> items;
    return items;
  }
};

/// The project's file, with the command line on top.
Expected<Config> configure(const Arguments &arguments);

/// Runs `translate`, `check` or `scan`, prints the report, and gives the exit code.
Expected<int> runOnTree(Arguments arguments);

} // namespace hipshift
