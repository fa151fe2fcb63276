#include "learning/bindings/completion.h"

#include "learning/completion/exercises.h"
#include "learning/completion/session.h"

namespace paramatch::learning {
namespace {

struct Exercises {
  std::vector<completion::Exercise> all;
};

}  // namespace

std::vector<completion::WrittenValue> written_values(const ValueRows& rows) {
  std::vector<completion::WrittenValue> values;
  for (const auto& [span, text] : rows) values.push_back({span, text});
  return values;
}

void bind_completion(py::module_& module) {
  using completion::Assignment;
  using completion::Session;
  py::class_<Assignment>(module, "Assignment")
      .def(py::init([](Text source, Text suggestion, float similarity, const ValueRows& values,
                       const std::vector<std::pair<Text, Text>>& glossary) {
        Assignment assignment{std::move(source), std::move(suggestion), similarity,
                              written_values(values)};
        for (const auto& [term, translation] : glossary)
          assignment.glossary.push_back({term, translation});
        return assignment;
      }));
  py::class_<Session>(module, "CompletionSession")
      .def(py::init([](const Ensemble& ensemble, const Assignment& assignment) {
        const WithoutGil unlocked;
        return std::make_unique<Session>(ensemble.memories, ensemble.completion, assignment);
      }))
      .def(
          "complete",
          [](Session& self, const Text& prefix, int limit) {
            std::vector<std::pair<Text, float>> rows;
            for (auto& [text, confidence] : self.complete(prefix, limit))
              rows.emplace_back(std::move(text), confidence);
            return rows;
          },
          Unlocked());
  py::class_<Exercises>(module, "Exercises")
      .def(py::init<>())
      .def("add",
           [](Exercises& self, const Ensemble& ensemble, Assignment assignment, Text translation) {
             self.all.push_back({ensemble.memories, ensemble.completion, std::move(assignment),
                                 std::move(translation)});
           })
      .def(
          "fresh_weights",
          [](const Exercises& self, int epochs) {
            return completion::fresh_weights(self.all, epochs, {});
          },
          Unlocked());
}

}  // namespace paramatch::learning
