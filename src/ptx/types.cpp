#include "ptx/types.h"

namespace hipshift::ptx {
namespace {

constexpr Type Types[] = {{"pred", Type::Predicate, 1, "bool"},
                          {"b8", Type::Bits, 8, "uint8_t"},
                          {"b16", Type::Bits, 16, "uint16_t"},
                          {"b32", Type::Bits, 32, "unsigned"},
                          {"b64", Type::Bits, 64, "uint64_t"},
                          {"u8", Type::Unsigned, 8, "uint8_t"},
                          {"u16", Type::Unsigned, 16, "uint16_t"},
                          {"u32", Type::Unsigned, 32, "unsigned"},
                          {"u64", Type::Unsigned, 64, "uint64_t"},
                          {"s8", Type::Signed, 8, "int8_t"},
                          {"s16", Type::Signed, 16, "int16_t"},
                          {"s32", Type::Signed, 32, "int"},
                          {"s64", Type::Signed, 64, "int64_t"},
                          {"f32", Type::Real, 32, "float"},
                          {"f64", Type::Real, 64, "double"},
                          {"f16", Type::Packed, 16, "__half"},
                          {"f16x2", Type::Packed, 32, "hipshift::half2"},
                          {"bf16", Type::Packed, 16, "hipshift::bfloat16"},
                          {"bf16x2", Type::Packed, 32, "hipshift::bfloat162"}};

} // namespace

const Type *findType(StringRef name) {
  const Type *found = llvm::find_if(Types, [&](const Type &type) { return type.name == name; });
  return found == std::end(Types) ? nullptr : found;
}

const Type &type(StringRef name) { return *findType(name); }

const Type &integerType(unsigned bits, bool isSigned) {
  return type((isSigned ? "s" : "u") + std::to_string(bits));
}

const Type &registerType(const Type &held) {
  return held.kind == Type::Predicate || held.kind == Type::Real ? type(held.name)
                                                                 : integerType(held.bits);
}

} // namespace hipshift::ptx
