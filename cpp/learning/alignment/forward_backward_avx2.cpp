#include "learning/alignment/forward_backward_impl.h"

namespace paramatch::learning {

void forward_backward_with_avx2(const Chain& chain) { find_posteriors(chain); }

}  // namespace paramatch::learning
