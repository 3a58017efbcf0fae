// Finds code that may count on which elements of a WMMA fragment a lane holds. The one use that is
// sure not to is a loop that does the same to each element, whatever its place and its lane:
//
//     for (int i = 0; i < c.num_elements; ++i)
//       c.x[i] = alpha * sum.x[i] + beta * c.x[i];
#pragma once

#include "syntax/known_values.h"

namespace hipshift {

/// Gives the first token of such code, or NoToken. It is meant for a file that may see fragments:
/// any `.x[` is taken for a fragment's element.
TokenId firstUseOfFragmentOrder(KnownValues &values);

} // namespace hipshift
