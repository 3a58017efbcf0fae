#include "ptx/translate.h"

#include "ptx/instruction.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift::ptx {
namespace {

/// Each row has the start of a name, and the support header that defines it. The first row that
/// fits counts.
constexpr std::pair<StringRef, StringRef> Headers[] = {{"ptx::mma", "ptx_matrix"},
                                                       {"ptx::load_matrices", "ptx_matrix"},
                                                       {"ptx::store_matrices", "ptx_matrix"},
                                                       {"ptx::transposed", "ptx_matrix"},
                                                       {"ptx::arrive_at", "ptx_barriers"},
                                                       {"ptx::wait_at", "ptx_barriers"},
                                                       {"ptx::lane", "ptx_warp"},
                                                       {"ptx::source_lane", "ptx_warp"},
                                                       {"ptx::load", "ptx_memory"},
                                                       {"ptx::store", "ptx_memory"},
                                                       {"ptx::copy", "ptx_memory"},
                                                       {"ptx::generic_", "ptx_memory"},
                                                       {"ptx::global_", "ptx_memory"},
                                                       {"ptx::shared_", "ptx_memory"},
                                                       {"ptx::local_", "ptx_memory"},
                                                       {"ptx::constant_", "ptx_memory"},
                                                       {"ptx::video_", "ptx_packed"},
                                                       {"ptx::parts", "ptx_packed"},
                                                       {"ptx::dot", "ptx_packed"},
                                                       {"ptx::", "ptx"},
                                                       {"round_", "ptx"},
                                                       {"half", "half"},
                                                       {"bfloat16", "bfloat16"},
                                                       {"float2bfloat16", "bfloat16"},
                                                       {"cvt_", "minifloat"},
                                                       {"saturate_", "minifloat"},
                                                       {"e4m3", "minifloat"},
                                                       {"e5m2", "minifloat"},
                                                       {"match_", "warp_collectives"},
                                                       {"reduce_", "warp_collectives"},
                                                       {"", "warp"}};

void findHeaders(Translation &translation) {
  constexpr StringRef Prefix = "hipshift::";
  for (StringRef rest : translation.statements)
    while (rest.contains(Prefix)) {
      rest = rest.split(Prefix).second;
      const StringRef name = llvm::find_if(Headers, [&](const auto &row) {
                               return rest.starts_with(row.first);
                             })->second;
      const std::string header = "\"hipshift/" + name.str() + ".h\"";
      if (!llvm::is_contained(translation.headers, header))
        translation.headers.push_back(header);
      translation.usesLanes |= name.contains("warp") || name == "ptx_matrix";
      translation.usesNamedBarriers |= name == "ptx_barriers";
      translation.usesMatrixCores |=
          rest.starts_with("ptx::f16_matrix") || rest.starts_with("ptx::bf16_matrix");
    }
}

std::string adviceFor(StringRef mnemonic) {
  const StringRef opcode = mnemonic.split('.').first;
  if (oneOf(opcode, {"wgmma", "tcgen05"}))
    return "AMD's counterparts are the MFMA instructions, by rocWMMA or Composable Kernel. A path "
           "that uses mma.sync is carried over.";
  if (oneOf(opcode, {"mma", "wmma", "ldmatrix", "stmatrix", "movmatrix"}))
    return "The dense forms of mma.sync are carried over, and nvcuda::wmma. For others, use "
           "rocWMMA or hipBLASLt.";
  if (mnemonic.contains("cluster") || oneOf(opcode, {"mapa", "getctarank"}))
    return "AMD GPUs have no thread block clusters: exchange through global memory.";
  if (mnemonic.contains(".bulk") || opcode == "tensormap")
    return "AMD GPUs have no tensor memory accelerator. Copy with cp.async, which is carried over, "
           "or use Composable Kernel's tile windows.";
  if (mnemonic.contains("mbarrier"))
    return "Use cuda::barrier, which is carried over.";
  if (oneOf(opcode, {"bar", "barrier"}))
    return "Only a barrier for the whole block can combine predicates: use shared memory.";
  if (oneOf(opcode, {"bra", "brx", "call", "ret", "exit"}))
    return "Write the control flow in C++; for exit, return from the kernel.";
  return {};
}

/// Whether `name` is the operand or a part of it.
bool mentions(const Operand &operand, const Operand &name) {
  return (operand.kind == name.kind && operand.text == name.text && operand.index == name.index) ||
         llvm::any_of(operand.parts, [&](const Operand &part) { return mentions(part, name); });
}

void lowerInstruction(const Statement &statement, Writer &out) {
  Instruction instruction(statement);
  const Operand *guard = statement.guard ? &*statement.guard : nullptr;
  out.guard(guard, guard && !statement.operands.empty() && mentions(statement.operands[0], *guard));
  const bool known = lowerComparison(instruction, out) || lowerConversion(instruction, out) ||
                     lowerMemory(instruction, out) || lowerThreads(instruction, out) ||
                     lowerMatrices(instruction, out) || lowerScalarVideo(instruction, out) ||
                     lowerArithmetic(instruction, out);
  if (!known || !instruction.modifiers.empty())
    out.refuse();
  out.guard(nullptr, false);
}

std::optional<Refusal> lowerAll(ArrayRef<Statement> statements, Writer &out) {
  if (out.refused())
    return Refusal{*out.reason, {}};
  int depth = 0;
  for (const Statement &statement : statements) {
    if (statement.kind == Statement::OpenScope) {
      ++depth;
      out.openScope();
    } else if (statement.kind == Statement::CloseScope) {
      if (--depth < 0)
        break;
      out.closeScope();
    } else if (statement.kind == Statement::Declaration) {
      for (const Operand &name : statement.operands)
        out.declare(name, type(statement.mnemonic));
    } else {
      lowerInstruction(statement, out);
    }
    if (out.reason)
      return Refusal{"the PTX instruction '" + statement.mnemonic + "' can't be carried over" +
                         (out.reason->empty() ? "" : ": " + *out.reason),
                     adviceFor(statement.mnemonic)};
  }
  if (depth != 0)
    return Refusal{"a PTX block spans several asm statements", "Join them into one."};
  if (statements.empty())
    out.hideArguments();
  return std::nullopt;
}

} // namespace

CarryUse carryUse(ArrayRef<Statement> statements) {
  CarryUse use;
  for (const Statement &statement : statements) {
    Instruction instruction(statement);
    if (oneOf(instruction.opcode, {"addc", "subc", "madc"})) {
      use.takes |= !use.sets;
      use.leaves = false;
    }
    if (instruction.take("cc"))
      use.sets = use.leaves = true;
  }
  return use;
}

std::variant<Translation, Refusal> translate(ArrayRef<Statement> statements,
                                             ArrayRef<Argument> arguments, bool outerCarry) {
  Translation translation;
  // A single instruction reads best with its arguments in place. If that would not evaluate each of
  // them once, they are copied to variables.
  for (const bool inPlace : {true, false}) {
    if (inPlace && statements.size() != 1)
      continue;
    Writer out(arguments, inPlace);
    if (std::optional<Refusal> refusal = lowerAll(statements, out))
      return *refusal;
    if (std::optional<std::vector<std::string>> code = out.finish(outerCarry)) {
      translation.statements = std::move(*code);
      translation.caveats = out.caveats;
      break;
    }
  }
  findHeaders(translation);
  return translation;
}

} // namespace hipshift::ptx
