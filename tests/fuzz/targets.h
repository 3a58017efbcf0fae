// Each target hands any bytes to some of our parsers, and aborts if a promise of theirs is broken.
#pragma once

#include "core/llvm.h"

namespace hipshift::fuzz {

/// `input` is followed by a null byte.
using Target = void (*)(StringRef input);

/// Null for a name that is no folder of seeds/.
Target targetNamed(StringRef name);

} // namespace hipshift::fuzz
