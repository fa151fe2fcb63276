#include "distance/word_table.h"

#include <exception>
#include <mutex>

namespace paramatch {
namespace {

// Not thread_local: MinGW frees a thread's variables before it runs their destructors.
struct Spares {
  std::mutex mutex;
  std::vector<std::vector<std::uint16_t>> tables;
};

// Never destroyed, as threads may still search while the process ends.
Spares& spares = *new Spares;

}  // namespace

WordTable::WordTable(std::size_t size) {
  if (const std::lock_guard lock(spares.mutex); !spares.tables.empty()) {
    numbers_ = std::move(spares.tables.back());
    spares.tables.pop_back();
  }
  if (numbers_.size() < size) numbers_.resize(size);
}

WordTable::~WordTable() {
  if (std::uncaught_exceptions()) return;  // its user may not have cleared it
  const std::lock_guard lock(spares.mutex);
  spares.tables.push_back(std::move(numbers_));
}

}  // namespace paramatch
