#include "learning/bindings/bindings.h"
#include "learning/paraphrases/confirmation.h"
#include "learning/paraphrases/pivot.h"

namespace paramatch::learning {

void bind_paraphrases(py::module_& module) {
  py::class_<Pivoted>(module, "Pivoted")
      .def_readonly("a", &Pivoted::a)
      .def_readonly("b", &Pivoted::b)
      .def_readonly("strength", &Pivoted::strength)
      .def_readonly("examples", &Pivoted::examples);
  module.def(
      "pivot",
      [](const Model& model, float least_strength, int threads, Progress progress) {
        return pivot(*model.state.statistics, least_strength, {threads, progress});
      },
      Unlocked());
  module.def(
      "fits_in_place",
      [](const Model& model, Text query, Range wording, Text source, Range stored) {
        return fits_in_place(*model.state.statistics, query, wording, source, stored);
      },
      Unlocked());
  module.def(
      "confirms",
      [](const Model& model, Text query, Range wording, Text source, Range stored, Text target) {
        return confirms({{model.state}}, query, wording, source, stored, target);
      },
      Unlocked());
}

}  // namespace paramatch::learning
