// A second core for work that somebody is waiting for. A thread that was started for the purpose
// would often be left on the caller's core, so the process keeps one asleep.
#pragma once

#include <cstddef>
#include <functional>

namespace paramatch::learning {

// Calls work(item, thread) for every item below `count`. The caller is thread 0, and does them all
// if thread 1 is not wanted, is busy, or is slow to wake.
void each_with_spare_thread(size_t count, bool is_wanted,
                            const std::function<void(size_t, int)>& work);

}  // namespace paramatch::learning
