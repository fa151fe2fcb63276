// Where little changes, a new word agrees with what the old one did, though the memory may have its
// phrase only in another form.
#pragma once

#include "learning/concord/concord.h"
#include "learning/repair/hypothesis.h"

namespace paramatch::learning {

// "Sont" becomes "ne doivent pas être" and not "ne doit pas être", and "supérieur" "inférieur".
void keep_forms(std::vector<Change>& changes, const Concord& concord, const Query& query,
                const Comparison& comparison);

}  // namespace paramatch::learning
