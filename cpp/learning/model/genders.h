// The gender of a target's noun or adjective, by the listed articles that it follows.
#pragma once

#include "learning/model/statistics.h"

namespace paramatch::learning {

// One, or none. Where its articles tell nothing, as a French plural's do, a shorter form's may.
GenderSet gender_of(WordId word, const Statistics& statistics);

}  // namespace paramatch::learning
