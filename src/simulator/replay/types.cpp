#include "simulator/replay/types.h"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/GlobalVariable.h>

using namespace llvm;

namespace hipshift::simulator {
namespace {

bool isPointer(const DIType &type) {
  return is_contained({dwarf::DW_TAG_pointer_type, dwarf::DW_TAG_reference_type}, type.getTag());
}

/// Looks through typedefs, qualifiers and enums.
const DIType *plain(const DIType *type) {
  if (const auto *derived = dyn_cast_or_null<DIDerivedType>(type); derived && !isPointer(*type))
    return plain(derived->getBaseType());
  if (type && type->getTag() == dwarf::DW_TAG_enumeration_type)
    return plain(cast<DICompositeType>(type)->getBaseType());
  return type;
}

int64_t bytesIn(const DIType *type) {
  type = plain(type);
  return type && isPointer(*type) ? 8 : type ? int64_t(type->getSizeInBits() / 8) : 0;
}

/// The 16-bit types of ROCm, of PyTorch and of our support headers may keep their bits as integers.
Real realOfType(const DIType &type) {
  const StringRef name = type.getName();
  if (type.getSizeInBits() == 16 && oneOf(name, {"__bf16", "__hip_bfloat16", "__hip_bfloat16_raw",
                                                 "hip_bfloat16", "bfloat16", "BFloat16"}))
    return Real::BFloat16;
  if (type.getSizeInBits() == 16 && oneOf(name, {"__half", "__half_raw", "Half"}))
    return Real::Half;
  const auto *basic = dyn_cast<DIBasicType>(&type);
  if (!basic || basic->getEncoding() != dwarf::DW_ATE_float)
    return Real::None;
  return type.getSizeInBits() == 16   ? Real::Half
         : type.getSizeInBits() == 32 ? Real::Float
                                      : Real::Double;
}

/// Walks down from a type that starts at `field.offset` to the field that holds `offset`.
class Descent {
public:
  Descent(int64_t offset, int64_t start, std::string *path) : offset(offset), path(path) {
    field.offset = start;
  }

  Field into(const DIType *type) {
    type = plain(type);
    const auto *composite = dyn_cast_or_null<DICompositeType>(type);
    if (bytesIn(type) == 0)
      return {.offset = offset};
    field.size = bytesIn(type);
    field.real = realOfType(*type);
    if (field.real != Real::None) {
      field.kind = Field::Number;
    } else if (isPointer(*type)) {
      field.kind = Field::Pointer;
      field.pointee = cast<DIDerivedType>(type)->getBaseType();
    } else if (composite) {
      return composite->getTag() == dwarf::DW_TAG_array_type ? intoArray(*composite)
                                                             : intoMember(*composite);
    } else if (const auto *basic = dyn_cast<DIBasicType>(type); basic && field.size <= 8) {
      field.kind = basic->getSignedness() == DIBasicType::Signedness::Signed ? Field::Signed
                                                                             : Field::Unsigned;
    } else {
      return {.offset = offset};
    }
    return field;
  }

  void intoElement(int64_t stride) {
    const int64_t index = divideFloorSigned(offset - field.offset, stride);
    field.offset += index * stride;
    if (path)
      *path += "[" + std::to_string(index) + "]";
  }

private:
  Field intoArray(const DICompositeType &array) {
    SmallVector<int64_t> strides{bytesIn(array.getBaseType())};
    for (unsigned n = array.getElements().size(); n > 1; --n) {
      const auto *range = dyn_cast<DISubrange>(array.getElements()[n - 1]);
      const auto *count = range ? dyn_cast_if_present<ConstantInt *>(range->getCount()) : nullptr;
      strides.push_back(count ? strides.back() * count->getSExtValue() : 0);
    }
    if (strides.back() <= 0)
      return {.offset = offset};
    for (const int64_t stride : reverse(strides))
      intoElement(stride);
    return into(array.getBaseType());
  }

  /// Of a union's members, one that has named parts is the best: HIP's float4 has `x`, and `data`.
  Field intoMember(const DICompositeType &record) {
    const DIDerivedType *best = nullptr;
    for (const DINode *element : record.getElements()) {
      const auto *member = dyn_cast<DIDerivedType>(element);
      if (!member || member->isStaticMember() ||
          !is_contained({dwarf::DW_TAG_member, dwarf::DW_TAG_inheritance}, member->getTag()))
        continue;
      const int64_t bit = (offset - field.offset) * 8 - int64_t(member->getOffsetInBits());
      if (member->isBitField() && bit > -8 && bit < int64_t(member->getSizeInBits()))
        return {.offset = offset};
      // An empty base class takes no room, so what comes after it may start at the same byte.
      if (!member->isBitField() && bit >= 0 && bit < bytesIn(member) * 8 &&
          (!best || member->getName().empty() || best->getTag() == dwarf::DW_TAG_inheritance))
        best = member;
    }
    if (!best)
      return {.kind = Field::Padding, .offset = offset};
    field.offset += int64_t(best->getOffsetInBits() / 8);
    if (path && !best->getName().empty())
      *path += "." + best->getName().str();
    return into(best);
  }

  const int64_t offset;
  std::string *const path;
  Field field;
};

} // namespace

Field View::fieldAt(int64_t offset, std::string *path) const {
  if (path)
    *path = name;
  Descent descent(offset, start, path);
  if (isArray || !bytesIn(type))
    descent.intoElement(std::max<int64_t>(bytesIn(type), 1));
  return descent.into(type);
}

bool View::isConst() const { return type && type->getTag() == dwarf::DW_TAG_const_type; }

std::vector<View> viewsOfParameters(const Function &kernel) {
  std::vector<View> views;
  for (size_t n = 1; n <= kernel.arg_size(); ++n)
    views.push_back({"argument " + std::to_string(n)});
  const DISubprogram *definition = kernel.getSubprogram();
  if (!definition || definition->getType()->getTypeArray().size() != views.size() + 1)
    return views;
  for (const auto [n, view] : enumerate(views))
    view.type = definition->getType()->getTypeArray()[n + 1];
  for (const DINode *node : definition->getRetainedNodes())
    if (const auto *variable = dyn_cast<DILocalVariable>(node))
      if (variable->getArg() - 1 < views.size() && !variable->getName().empty())
        views[variable->getArg() - 1].name = variable->getName();
  return views;
}

View viewOf(const GlobalVariable &variable) {
  SmallVector<DIGlobalVariableExpression *> described;
  variable.getDebugInfo(described);
  if (described.empty())
    return {variable.getName().str()};
  const DIGlobalVariable *source = described.front()->getVariable();
  return {source->getName().str(), source->getType()};
}

size_t sizeOf(Real real) { return real == Real::Double ? 8 : real == Real::Float ? 4 : 2; }

} // namespace hipshift::simulator
