#include "learning/support/sequences.h"

#include "support/hash.h"

namespace paramatch::learning {

Sequence whole_words(Sequence parts) {
  size_t kept = 0;
  for (const uint32_t part : parts) {
    if (kept && parts[kept - 1] & kJoins) {
      parts[kept - 1] = (narrow(combine(parts[kept - 1], part)) & ~kJoins) | (part & kJoins);
    } else {
      parts[kept++] = part;
    }
  }
  parts.resize(kept);
  return parts;
}

}  // namespace paramatch::learning
