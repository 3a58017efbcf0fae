#include "simulator/replay/differences.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Format.h>

#include <cmath>

namespace hipshift::simulator {
namespace {

struct Precision {
  double tolerance;
  double smallestNormal; ///< A GPU may take anything below this for zero.
  int digits;
};

Precision precisionOf(Real real) {
  switch (real) {
  case Real::Half:
    return {2e-3, 0x1p-14, 5};
  case Real::BFloat16:
    return {2e-2, 0x1p-126, 4};
  case Real::Float:
    return {1e-5, 0x1p-126, 9};
  default:
    return {1e-12, 0x1p-1022, 17};
  }
}

uint64_t bitsOf(const Field &field, StringRef bytes) {
  uint64_t bits = 0;
  memcpy(&bits, bytes.data() + field.offset, field.size);
  return bits;
}

long double valueOf(const Field &field, StringRef bytes) {
  const uint64_t bits = bitsOf(field, bytes);
  switch (field.real) {
  case Real::Half:
    return llvm::APFloat(llvm::APFloat::IEEEhalf(), llvm::APInt(16, bits)).convertToDouble();
  case Real::BFloat16:
    return std::bit_cast<float>(uint32_t(bits << 16));
  case Real::Float:
    return std::bit_cast<float>(uint32_t(bits));
  case Real::Double:
    return std::bit_cast<double>(bits);
  default:
    if (field.kind == Field::Signed)
      return llvm::SignExtend64(bits, 8 * field.size);
    return bits;
  }
}

bool differ(const Field &field, StringRef a, StringRef b, Tolerance tolerance) {
  if (field.kind != Field::Number)
    return field.kind != Field::Padding;
  const Precision precision = precisionOf(field.real);
  const long double apart = distance(field, a, b);
  const long double larger = std::max(std::abs(valueOf(field, a)), std::abs(valueOf(field, b)));
  return std::isinf(apart) ||
         (larger >= precision.smallestNormal &&
          apart > larger * tolerance.relative.value_or(precision.tolerance) * tolerance.widening);
}

/// The median size of a sample of the buffer's numbers of one type, other than zeros.
long double typicalSize(Real real, StringRef bytes, const Reading &reading) {
  constexpr size_t Samples = 1001;
  std::vector<long double> sizes;
  for (size_t offset = 0; offset < bytes.size(); offset += (bytes.size() / Samples) | 1)
    if (const Field field = reading.fieldAt(offset);
        field.real == real && field.offset >= 0 && field.offset + field.size <= bytes.size())
      if (const long double size = std::abs(valueOf(field, bytes)); size > 0 && std::isfinite(size))
        sizes.push_back(size);
  llvm::sort(sizes);
  return sizes.empty() ? 0 : sizes[sizes.size() / 2];
}

} // namespace

Field Reading::fieldAt(size_t offset, std::string *path) const {
  // The pointer that is nearest below the byte is the one through which it is reached.
  const View &view = *std::ranges::min_element(views, {}, [&](const View &each) {
    return std::pair(uint64_t(int64_t(offset) - each.start), each.isConst());
  });
  const Field declared = view.fieldAt(int64_t(offset), path);
  const int site = stores.empty() ? -1 : stores[offset];
  const Real stored = site < 0 ? Real::None : siteAt(site).stores;
  if (stored == Real::None || stored == declared.real)
    return declared;
  return {Field::Number, stored, int64_t(offset - offset % sizeOf(stored)), sizeOf(stored)};
}

long double distance(const Field &field, StringRef a, StringRef b) {
  const long double x = valueOf(field, a), y = valueOf(field, b);
  if (x == y || (std::isnan(x) && std::isnan(y)))
    return 0;
  return std::isfinite(x) && std::isfinite(y) ? std::abs(x - y) : INFINITY;
}

std::vector<Field> differences(StringRef a, StringRef b, const Reading &reading,
                               Tolerance tolerance) {
  std::vector<Field> found;
  for (size_t offset = a == b ? a.size() : 0; offset < a.size(); ++offset) {
    if (a[offset] == b[offset])
      continue;
    Field field = reading.fieldAt(offset);
    if (field.offset < 0 || field.offset + field.size > a.size())
      field = {.offset = int64_t(offset)};
    if (differ(field, a, b, tolerance))
      found.push_back(field);
    offset = field.offset + field.size - 1;
  }
  return found;
}

bool areSlight(ArrayRef<Field> fields, StringRef a, StringRef b, const Reading &reading,
               Tolerance tolerance) {
  constexpr int Few = 10;
  const Real real = fields.front().real;
  const long double most = Few * typicalSize(real, a, reading) *
                           tolerance.relative.value_or(precisionOf(real).tolerance);
  return real != Real::None && llvm::all_of(fields, [&](const Field &field) {
           return field.real == real && distance(field, a, b) <= most;
         });
}

std::string valueText(const Field &field, StringRef bytes) {
  if (field.kind == Field::Pointer || field.kind == Field::Byte)
    return "0x" + llvm::utohexstr(bitsOf(field, bytes), /*LowerCase=*/true);
  const int digits = field.kind == Field::Number ? precisionOf(field.real).digits : 20;
  std::string text;
  llvm::raw_string_ostream(text) << llvm::format("%.*Lg", digits, valueOf(field, bytes));
  return text;
}

} // namespace hipshift::simulator
