#include "learning/alignment/forward_backward_impl.h"
#include "support/processor.h"

namespace paramatch::learning {

void forward_backward_with_avx2(const Chain& chain);

void forward_backward(const Chain& chain) {
#ifdef PARAMATCH_AVX
  static const bool is_wide = has_avx2();
  if (is_wide) return forward_backward_with_avx2(chain);
#endif
  forward_backward_portably(chain);
}

void forward_backward_portably(const Chain& chain) { find_posteriors(chain); }

}  // namespace paramatch::learning
