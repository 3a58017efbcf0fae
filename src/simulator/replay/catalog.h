// The kernels of a translation, and which of them a recorded name stands for.
#pragma once

#include "simulator/compiler/program.h"
#include "simulator/replay/types.h"

#include <llvm/Support/MemoryBuffer.h>

#include <list>

namespace hipshift::simulator {

/// The device code of one unit, or of the relocatable units of one program.
struct Code {
  std::vector<Unit> units;
  std::shared_ptr<llvm::LLVMContext> context;
  std::shared_ptr<llvm::Module> described; ///< It has the types.
  std::unique_ptr<Program> program;        ///< It is null until a kernel is wanted.
};

struct Candidate {
  Code *code;
  std::string name;
  std::vector<View> parameters;
  std::vector<Slice> places;
};

class Catalog {
public:
  /// Reads what the simulator wrote into a run's UnitsFolder.
  static Expected<Catalog> read(StringRef folder);

  /// Gives the kernels that are most like the recorded one. There are several where units have
  /// static kernels of one name, or where only types that the vendors name differently set the
  /// instances of a template apart.
  std::vector<Candidate> match(StringRef recorded);
  /// Gives each device variable its first value again.
  void startProcess();

private:
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> files;
  std::list<Code> codes;
  llvm::StringMap<std::vector<std::pair<Code *, const llvm::Function *>>> byTemplateName;
};

/// Gives a kernel's or a variable's name in the source, which both vendors' compilers agree on.
std::string sourceName(StringRef mangled);

/// Gives the view of a device variable, by its name in the IR.
View viewOfVariable(const Code &code, StringRef name);
bool isManaged(const Code &code, StringRef name);

} // namespace hipshift::simulator
