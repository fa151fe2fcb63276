// What stands between two tokens: spaces and inline tags.
#pragma once

#include "text/parts.h"

namespace paramatch::learning {

Text spelled(Gap gap);
// The same tags, with a space or with none.
Text respaced(TextView between, Gap gap);
int count_tags(TextView between);
// Where the first `tags` tags end.
int after_tags(TextView between, int tags);

}  // namespace paramatch::learning
