#pragma once

#include "learning/bindings/bindings.h"
#include "learning/completion/assignment.h"

namespace paramatch::learning {

using ValueRows = std::vector<std::pair<Range, Text>>;

std::vector<completion::WrittenValue> written_values(const ValueRows& rows);
void bind_completion(py::module_& module);

}  // namespace paramatch::learning
