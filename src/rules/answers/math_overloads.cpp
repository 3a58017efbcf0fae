// nvcc includes <math.h>, which gives `sqrt(x)` an overload for float. HIP includes only <cmath>,
// so on the host the same call would compute a double. On the device it has one overload too many.
#include "rules/answers/answers.h"

namespace hipshift::rules {
namespace {

/// Matches `pow(x, 2)` in device code, unless the base is seen to be a double.
bool mayRaiseFloatToInteger(TokenId name, const File &file) {
  const auto arguments = callArguments(file.tokens, name);
  if (!file.tokens.is(name, "pow") || !arguments || arguments->size() != 2 ||
      !file.semantics.isInDeviceCode(name))
    return false;
  return !looksFloating(arguments->back(), file) &&
         elementType(arguments->front().begin, file) != "double";
}

void run(TokenId name, const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  if (file.isNvcc() && mayRaiseFloatToInteger(name, file))
    out.need("\"hipshift/powers.h\"", tokens[name].offset);
  // In a header that GCC's units share, the include would change what those compute.
  const bool isNvccsAlone =
      file.isNvcc() && (file.indexed.isRoot() || !file.indexed.facts.dialect.isReachedOutsideCu);
  if (!isNvccsAlone || !tokens.is(name + 1, '(') || tokens.isMemberAccess(name - 1) ||
      tokens.is(name - 2, "std") || declarationAt(file.syntax, name))
    return;
  if (const uint16_t spaces = file.spacesAt(name); !spaces || spaces & TraitHost)
    out.need("<math.h>", tokens[name].offset);
}

} // namespace

const Rule MathOverloads{
    .on = {"abs",    "acos",  "acosh",    "asin",      "asinh",     "atan", "atan2",     "atanh",
           "cbrt",   "ceil",  "copysign", "cos",       "cosh",      "erf",  "erfc",      "exp",
           "exp2",   "expm1", "fabs",     "fdim",      "floor",     "fma",  "fmax",      "fmin",
           "fmod",   "frexp", "hypot",    "ldexp",     "lgamma",    "log",  "log10",     "log1p",
           "log2",   "logb",  "modf",     "nearbyint", "nextafter", "pow",  "remainder", "remquo",
           "rint",   "round", "scalbn",   "sin",       "sinh",      "sqrt", "tan",       "tanh",
           "tgamma", "trunc"},
    .run = run,
    .aim = Aim::SameAnswers};

} // namespace hipshift::rules
