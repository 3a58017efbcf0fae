// Lowers barriers, votes, shuffles, and the instructions that pause or stop a thread.
#include "ptx/instruction.h"

namespace hipshift::ptx {
namespace {

/// Gives the mask of the lanes that take part. A `.sync` form has it as its last operand, which
/// this takes off the list.
std::string takeMask(Instruction &instruction, Writer &out) {
  if (!instruction.take("sync"))
    return "hipshift::activemask()";
  if (instruction.operands.empty())
    return out.refuseValue();
  const Operand &mask = instruction.operands.back();
  instruction.operands = instruction.operands.drop_back();
  return out.loose(mask, type("u32"));
}

/// Lowers `bar.sync 0`, `bar.arrive 1, 64`, `bar.warp.sync mask` and `bar.red.popc.u32 d, 0, p`. A
/// barrier with no thread count is for the whole block, whichever number it has.
void lowerBarrier(Instruction &instruction, Writer &out) {
  if (instruction.take("warp"))
    return out.emit("hipshift::syncwarp(" + takeMask(instruction, out) + ")");
  instruction.take("cta");
  instruction.take("aligned");
  const ArrayRef<Operand> operands = instruction.operands;
  const StringRef step = instruction.takeAny({"sync", "arrive"});
  if (step == "sync" && operands.size() == 1)
    return out.emit("__syncthreads()");
  if (!step.empty() && operands.size() == 2)
    return out.emit(helper((step == "sync" ? "wait_at_barrier(" : "arrive_at_barrier(") +
                           out.loose(operands[0], type("u32")) + ", " +
                           out.loose(operands[1], type("u32")) + ")"));
  const StringRef operation = instruction.takeAny({"popc", "and", "or"});
  const Type *result = instruction.takeType();
  if (!instruction.take("red") || operation.empty() || !result || operands.size() != 3)
    return out.refuse();
  out.assign(operands[0], *result,
             "__syncthreads_" + (operation == "popc" ? "count" : operation.str()) + "(" +
                 out.loose(operands[2], type("pred")) + ")");
}

/// Lowers `vote.sync.ballot.b32 d, p, mask`.
void lowerVote(Instruction &instruction, Writer &out) {
  const std::string mask = takeMask(instruction, out);
  const StringRef mode = instruction.takeAny({"all", "any", "uni", "ballot"});
  const Type *result = instruction.takeType();
  if (mode.empty() || !result || instruction.operands.size() != 2)
    return out.refuse();
  out.assign(instruction.operands[0], *result,
             "hipshift::" + mode.str() + "_sync(" + mask + ", " +
                 out.loose(instruction.operands[1], type("pred")) + ")");
}

bool isNumber(const Operand &operand, unsigned wanted) {
  unsigned value = 0;
  return operand.kind == Operand::Number && !operand.negated &&
         !StringRef(operand.text).getAsInteger(0, value) && value == wanted;
}

/// Lowers `shfl.sync.down.b32 d, a, offset, bounds, mask`. With `d|p` as the result, p tells
/// whether the source lane was in range.
void lowerShuffle(Instruction &instruction, Writer &out) {
  const std::string mask = takeMask(instruction, out);
  const StringRef mode = instruction.takeAny({"up", "down", "bfly", "idx"});
  const ArrayRef<Operand> operands = instruction.operands;
  const Type &word = type("u32");
  if (mode.empty() || !instruction.take("b32") || operands.size() != 4)
    return out.refuse();
  const bool isPair = operands[0].kind == Operand::Pair;
  // With these bounds, it is CUDA's function over the whole warp.
  if (!isPair && isNumber(operands[3], mode == "up" ? 0 : 31)) {
    const StringRef name = mode == "idx"    ? ""
                           : mode == "bfly" ? "_xor"
                           : mode == "up"   ? "_up"
                                            : "_down";
    return out.assign(operands[0], word,
                      "hipshift::shfl" + name.str() + "_sync(" + mask + ", " +
                          out.exact(operands[1], word) + ", " + out.loose(operands[2], word) + ")");
  }
  std::string source = helper("lane_" + mode + "(" + out.loose(operands[2], word) + ", " +
                              out.loose(operands[3], word) + ")");
  if (isPair)
    source = out.keep(helper("source_lane"), source);
  out.assign(isPair ? operands[0].parts[0] : operands[0], word,
             "hipshift::shfl_sync(" + mask + ", " + out.exact(operands[1], word) + ", " + source +
                 ".lane)");
  if (isPair)
    out.assign(operands[0].parts[1], type("pred"), source + ".in_range");
}

/// Lowers `match.any.sync.b32 d, a, mask` and `match.all.sync.b32 d|p, a, mask`.
void lowerMatch(Instruction &instruction, Writer &out) {
  const std::string mask = takeMask(instruction, out);
  const StringRef mode = instruction.takeAny({"any", "all"});
  const Type *compared = instruction.takeType();
  const ArrayRef<Operand> operands = instruction.operands;
  if (mode.empty() || !compared || operands.size() != 2)
    return out.refuse();
  std::string lanes = (mode == "any" ? "hipshift::match_any_sync(" : helper("lanes_if_equal(")) +
                      mask + ", " + out.exact(operands[1], *compared) + ")";
  if (operands[0].kind != Operand::Pair)
    return out.assign(operands[0], type("u32"), lanes);
  lanes = out.keep("unsigned", lanes);
  out.assign(operands[0].parts[0], type("u32"), lanes);
  out.assign(operands[0].parts[1], type("pred"), lanes + " != 0");
}

/// Lowers `redux.sync.add.s32 d, a, mask`.
void lowerReduction(Instruction &instruction, Writer &out) {
  const std::string mask = takeMask(instruction, out);
  const StringRef operation = instruction.takeAny({"add", "min", "max", "and", "or", "xor"});
  const Type *value = instruction.takeType();
  if (operation.empty() || !value || !value->isInteger() || instruction.operands.size() != 2)
    return out.refuse();
  out.assign(instruction.operands[0], *value,
             "hipshift::reduce_" + operation.str() + "_sync(" + mask + ", " +
                 out.exact(instruction.operands[1], *value) + ")");
}

} // namespace

bool lowerThreads(Instruction &instruction, Writer &out) {
  const StringRef opcode = instruction.opcode;
  const ArrayRef<Operand> operands = instruction.operands;
  if (oneOf(opcode, {"bar", "barrier"}))
    lowerBarrier(instruction, out);
  else if (opcode == "vote")
    lowerVote(instruction, out);
  else if (opcode == "shfl")
    lowerShuffle(instruction, out);
  else if (opcode == "match")
    lowerMatch(instruction, out);
  else if (opcode == "redux")
    lowerReduction(instruction, out);
  else if (opcode == "activemask" && operands.size() == 1 && instruction.take("b32"))
    out.assign(operands[0], type("u32"), "hipshift::activemask()");
  else if (opcode == "nanosleep" && operands.size() == 1 && instruction.take("u32"))
    out.emit("__nanosleep(" + out.loose(operands[0], type("u32")) + ")");
  else if (opcode == "griddepcontrol") // Kernels run in the stream's order, and never overlap.
    instruction.takeAny({"wait", "launch_dependents"});
  else if (oneOf(opcode, {"trap", "brkpt"}) && operands.empty())
    out.emit("__" + opcode.str() + "()");
  else
    return false;
  return true;
}

} // namespace hipshift::ptx
