// Sets up the C library's heap for a short run over many files.
#pragma once

namespace hipshift {

/// A tenth of such a run would go to page faults. Call it while no other thread runs.
void prepareHeap(unsigned threads);

} // namespace hipshift
