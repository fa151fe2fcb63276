#include "learning/bindings/bindings.h"
#include "learning/checking/check.h"

namespace paramatch::learning {

void bind_checking(py::module_& module) {
  py::enum_<FaultKind>(module, "FaultKind")
      .value("VALUE", FaultKind::kValue)
      .value("SWAPPED_VALUE", FaultKind::kSwappedValue)
      .value("PLACEHOLDER", FaultKind::kPlaceholder)
      .value("TERM", FaultKind::kTerm)
      .value("NEGATION", FaultKind::kNegation)
      .value("OMISSION", FaultKind::kOmission)
      .value("ADDITION", FaultKind::kAddition)
      .value("UNRELATED", FaultKind::kUnrelated)
      .value("UNTRANSLATED", FaultKind::kUntranslated)
      .value("OTHER_WORD", FaultKind::kOtherWord)
      .value("PERMISSION", FaultKind::kPermission)
      .value("RESTRICTION", FaultKind::kRestriction)
      .value("REPETITION", FaultKind::kRepetition)
      .value("OPPOSITE", FaultKind::kOpposite);
  py::class_<Fault>(module, "Fault")
      .def_readonly("kind", &Fault::kind)
      .def_readonly("spans", &Fault::spans)
      .def_readonly("confidence", &Fault::confidence)
      .def_readonly("usual", &Fault::usual)
      .def_readonly("examples", &Fault::examples)
      .def_readonly("spoken_for", &Fault::spoken_for);
  module.def(
      "check",
      [](const Ensemble& ensemble, Text source, Text target, const AreOpposed& are_opposed,
         const OppositesOf& opposites_of, std::array<std::vector<Range>, 2> idle_negations) {
        return check(ensemble.memories, std::move(source), std::move(target), are_opposed,
                     opposites_of, std::move(idle_negations));
      },
      Unlocked());
  module.def(
      "check_suggestion",
      [](const Ensemble& ensemble, Text source, Text target, Text stored_source,
         Text stored_target) {
        return check_suggestion(ensemble.memories, source, target, stored_source, stored_target);
      },
      Unlocked());
  module.def("has_rare_word", [](const Ensemble& ensemble, Text words) {
    return has_rare_word(ensemble.memories.statistics(), std::move(words));
  });
}

}  // namespace paramatch::learning
