// Loads, stores, atomics, fences and address conversions.
#include "ptx/instruction.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift::ptx {
namespace {

/// Takes the state space off the instruction. Gives its name as CUDA's __cvta functions spell it,
/// or `generic` if there is none.
StringRef takeSpace(Instruction &instruction) {
  const StringRef space =
      instruction.takeAny({"global", "shared", "shared::cta", "local", "const"});
  return space.empty() ? "generic" : space == "const" ? "constant" : space.split(':').first;
}

/// Turns `[a + 4]` into an expression of type `void *`.
std::string address(const Operand &operand, StringRef space, Writer &out) {
  if (operand.kind != Operand::Address)
    return out.refuseValue();
  SmallVector<std::string> terms;
  for (const Operand &part : operand.parts)
    terms.push_back(out.exact(part, type(terms.empty() ? "u64" : "s32")));
  return helper(space + "_address(" + llvm::join(terms, " + ") + ")");
}

/// Drops the modifiers that only tune NVIDIA's caches. Tells whether the last operand is a
/// cache policy.
bool dropCacheHints(Instruction &instruction) {
  const bool hasPolicy = instruction.take("L2::cache_hint");
  llvm::erase_if(instruction.modifiers, [](StringRef modifier) {
    return modifier.starts_with("L1::") || modifier.starts_with("L2::");
  });
  return hasPolicy;
}

/// Reads modifiers such as `.acquire.gpu`. They become fences around a relaxed access, which is as
/// strong as an ordered one.
struct Ordering {
  explicit Ordering(Instruction &instruction)
      : order(instruction.takeAny({"relaxed", "acquire", "release", "acq_rel", "sc"})),
        scope(instruction.takeAny({"cta", "cluster", "gpu", "gl", "sys"})) {}

  std::string fence() const {
    return scope == "cta"   ? "__threadfence_block()"
           : scope == "sys" ? "__threadfence_system()"
                            : "__threadfence()";
  }
  void before(Writer &out) const {
    if (order == "release" || order == "acq_rel")
      out.emit(fence());
  }
  void after(Writer &out) const {
    if (order == "acquire" || order == "acq_rel")
      out.emit(fence());
  }

  StringRef order, scope;
};

/// Chooses among the helpers `load`, `load_coherent` and `load_streaming`, or those for stores, and
/// gives the end of the name.
StringRef takeAccess(Instruction &instruction, const Ordering &ordering) {
  instruction.take("weak");
  instruction.take("nc");
  const bool isVolatile = instruction.take("volatile"), isLoad = instruction.opcode != "st";
  const StringRef cache = instruction.takeAny({"ca", "cg", "cs", "lu", "cv", "wb", "wt"});
  if (isVolatile || !ordering.order.empty() || oneOf(cache, {"cv", "wt"}) ||
      (isLoad && cache == "cg"))
    return "_coherent";
  return oneOf(cache, {"cs", "lu"}) ? "_streaming" : "";
}

/// Lowers `ld.global.f32 d, [a]` and `st.shared.v2.u32 [a], {x, y}`.
void lowerLoadOrStore(Instruction &instruction, Writer &out) {
  const bool isLoad = instruction.opcode != "st", hasPolicy = dropCacheHints(instruction);
  const Ordering ordering(instruction);
  const StringRef space = takeSpace(instruction), access = takeAccess(instruction, ordering);
  const StringRef vector = instruction.takeAny({"v2", "v4", "v8"});
  const Type *element = instruction.takeType();
  if (!element || element->kind == Type::Predicate || instruction.operands.size() != 2U + hasPolicy)
    return out.refuse();
  const Operand &data = instruction.operands[isLoad ? 0 : 1];
  const ArrayRef<Operand> parts = data.kind == Operand::Vector ? ArrayRef(data.parts) : data;
  if (parts.size() != (vector.empty() ? 1U : vector.back() - '0') ||
      parts.size() * element->bits > 256)
    return out.refuse();
  const std::string where = address(instruction.operands[isLoad ? 1 : 0], space, out);
  const std::string moved =
      vector.empty() ? element->cxx.str() : helper(vector + "<" + element->cxx + ">");

  ordering.before(out);
  if (isLoad) {
    std::string value = helper("load" + access + "<" + moved + ">(" + where + ")");
    if (!vector.empty())
      value = out.keep(moved, value);
    for (const auto &[index, part] : llvm::enumerate(parts))
      out.assign(part, *element,
                 vector.empty() ? value : value + ".at[" + std::to_string(index) + "]");
  } else {
    SmallVector<std::string> values;
    for (const Operand &part : parts)
      values.push_back(vector.empty() ? out.loose(part, *element) : out.exact(part, *element));
    const std::string value = vector.empty() ? values[0] : "{{" + llvm::join(values, ", ") + "}}";
    out.emit(helper("store" + access + "<" + moved + ">(" + where + ", " + value + ")"));
  }
  ordering.after(out);
}

/// Gives the type for which CUDA and HIP both have the atomic function.
StringRef atomicType(const Type &given, StringRef operation) {
  if (!given.isInteger() || given.bits < 64)
    return given.cxx;
  return given.kind == Type::Signed && operation != "add" ? "long long" : "unsigned long long";
}

/// Lowers `atom.add.u32 d, [a], b`, and `red.add.u32 [a], b`, which has no result.
void lowerAtomic(Instruction &instruction, Writer &out) {
  const bool returns = instruction.opcode == "atom", hasPolicy = dropCacheHints(instruction);
  const Ordering ordering(instruction);
  const StringRef space = takeSpace(instruction);
  const StringRef operation =
      instruction.takeAny({"add", "min", "max", "inc", "dec", "and", "or", "xor", "exch", "cas"});
  const Type *value = instruction.takeType();
  const size_t values = operation == "cas" ? 2 : 1;
  if (!value || operation.empty() ||
      instruction.operands.size() != returns + 1 + values + hasPolicy)
    return out.refuse();
  if (value->kind == Type::Packed &&
      (!instruction.take("noftz") || operation != "add" || ordering.scope == "sys"))
    return out.refuse();

  const std::string name =
      operation == "cas" ? "CAS" : operation.take_front().upper() + operation.drop_front().str();
  const ArrayRef<Operand> sources = instruction.operands.drop_front(returns);
  std::string call = "atomic" + name + (ordering.scope == "sys" ? "_system" : "") +
                     "(static_cast<" + atomicType(*value, operation).str() + " *>(" +
                     address(sources[0], space, out) + ")";
  for (const Operand &source : sources.slice(1, values))
    call += ", " + out.exact(source, *value);
  ordering.before(out);
  if (returns)
    out.assign(instruction.operands[0], *value, call + ")");
  else
    out.emit(call + ")");
  ordering.after(out);
}

/// Lowers `cp.async.ca.shared.global [to], [from], 16`. The copy is made at once, so the
/// instructions that wait for it have nothing to do.
void lowerAsyncCopy(Instruction &instruction, Writer &out) {
  if (!instruction.take("async"))
    return out.refuse();
  if (!instruction.takeAny({"commit_group", "wait_group", "wait_all"}).empty())
    return;
  const ArrayRef<Operand> operands =
      instruction.operands.drop_back(dropCacheHints(instruction) && !instruction.operands.empty());
  if (instruction.takeAny({"ca", "cg"}).empty() || !instruction.take("global") ||
      takeSpace(instruction) != "shared" || operands.size() < 3 || operands.size() > 4)
    return out.refuse();
  const Type &word = type("u32");
  std::string sizes = out.loose(operands[2], word);
  if (operands.size() == 4)
    sizes += ", " + (out.isPredicate(operands[3])
                         ? out.exact(operands[3], type("pred")) + " ? 0 : " + sizes
                         : out.loose(operands[3], word));
  out.emit(helper("copy(" + address(operands[0], "shared", out) + ", " +
                  address(operands[1], "global", out) + ", " + sizes + ")"));
}

/// Lowers `cvta.to.shared.u64 d, a`, and `cvta.shared.u64 d, a`, which converts the other way.
void lowerAddressConversion(Instruction &instruction, Writer &out) {
  const bool fromGeneric = instruction.take("to");
  const StringRef space = takeSpace(instruction);
  const Type &wide = type("u64");
  if (!instruction.take("u64") || space == "generic" || instruction.operands.size() != 2)
    return out.refuse();
  const std::string source = out.exact(instruction.operands[1], wide);
  out.assign(instruction.operands[0], wide,
             fromGeneric ? "__cvta_generic_to_" + space.str() + "(" +
                               helper("generic_address(" + source + "))")
                         : "uint64_t(" + helper(space + "_address(" + source + "))"));
}

/// Lowers `isspacep.shared p, a` to `p = __isShared(a)`.
void lowerSpaceTest(Instruction &instruction, Writer &out) {
  const StringRef space = takeSpace(instruction);
  if (!oneOf(space, {"global", "shared", "local"}) || instruction.operands.size() != 2)
    return out.refuse();
  out.assign(
      instruction.operands[0], type("pred"),
      "__is" + space.take_front().upper() + space.drop_front().str() + "(" +
          helper("generic_address(" + out.exact(instruction.operands[1], type("u64")) + "))"));
}

} // namespace

bool lowerMemory(Instruction &instruction, Writer &out) {
  const StringRef opcode = instruction.opcode;
  if (oneOf(opcode, {"ld", "ldu", "st"})) {
    lowerLoadOrStore(instruction, out);
  } else if (oneOf(opcode, {"atom", "red"})) {
    lowerAtomic(instruction, out);
  } else if (oneOf(opcode, {"membar", "fence"})) {
    out.emit(Ordering(instruction).fence());
  } else if (opcode == "cp") {
    lowerAsyncCopy(instruction, out);
  } else if (opcode == "cvta") {
    lowerAddressConversion(instruction, out);
  } else if (opcode == "isspacep") {
    lowerSpaceTest(instruction, out);
  } else if (oneOf(opcode, {"prefetch", "prefetchu"})) {
    // This is a hint, and has no effect that a program could see.
    takeSpace(instruction);
    dropCacheHints(instruction);
    instruction.takeAny({"L1", "L2"});
  } else if (opcode == "createpolicy" && !instruction.operands.empty()) {
    // Only cache hints take the result, and they are dropped.
    instruction.modifiers.clear();
    out.assign(instruction.operands[0], type("u64"), "0");
  } else {
    return false;
  }
  return true;
}

} // namespace hipshift::ptx
