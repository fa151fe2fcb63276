#include "learning/bindings/bindings.h"
#include "learning/lookup/aligned_spans.h"
#include "learning/lookup/fragments.h"

namespace paramatch::learning {
namespace {

using SpanPairs = std::vector<std::pair<Range, Range>>;
using TextPairs = std::vector<std::pair<Text, Text>>;

template <class Record, class Pairs>
std::vector<Record> records_of(const Pairs& pairs) {
  std::vector<Record> records;
  for (const auto& [first, second] : pairs) records.push_back({first, second});
  return records;
}

void bind_request(py::module_& module) {
  py::enum_<RepairLevel>(module, "RepairLevel")
      .value("NONE", RepairLevel::kNone)
      .value("VALUES", RepairLevel::kValues)
      .value("TERMS", RepairLevel::kTerms)
      .value("PHRASES", RepairLevel::kPhrases);
  py::class_<Request>(module, "Request")
      .def(py::init([](Text query, RepairLevel level, bool rank, const TextPairs& glossary,
                       const TextPairs& blocked) {
        return Request{std::move(query),
                       {},
                       0,
                       records_of<TermText>(glossary),
                       records_of<TermText>(blocked),
                       level,
                       rank};
      }))
      .def("add_match",
           [](Request& self, int memory, int64_t id, Text source, Text target, float similarity,
              const SpanPairs& differences, const SpanPairs& paraphrases, bool is_plain) {
             if (is_plain) self.plain = length(self.matches);
             self.matches.push_back({{memory, id},
                                     std::move(source),
                                     std::move(target),
                                     similarity,
                                     records_of<Difference>(differences),
                                     records_of<Difference>(paraphrases)});
           });
}

// As tuples, since a request has dozens and Python reads every field of each.
py::list edit_rows(const Suggestion& suggestion) {
  constexpr std::array kTypes{"value", "unit", "phrase", "glossary", "form"};
  py::list rows;
  for (const Edit& edit : suggestion.edits) {
    py::list values;
    for (const CopiedValue& value : edit.values)
      values.append(py::make_tuple(value.characters, value.query, value.localised));
    rows.append(py::make_tuple(kTypes[edit.type], edit.stored, edit.query, edit.target, edit.text,
                               values, edit.unit.memory, edit.unit.id, edit.sure));
  }
  return rows;
}

py::dict unrepaired_places(const Suggestion& suggestion) {
  py::dict places;
  for (const Unrepaired& one : suggestion.unrepaired)
    places[py::int_(one.difference)] = py::cast(one.target);
  return places;
}

void bind_results(py::module_& module) {
  py::class_<Suggestion>(module, "Suggestion")
      .def_property_readonly("edits", edit_rows)
      .def_property_readonly("unrepaired", unrepaired_places)
      .def_readonly("expected_edits", &Suggestion::expected_edits);
  py::class_<Fragment>(module, "Fragment")
      .def_readonly("span", &Fragment::span)
      .def_readonly("translation", &Fragment::translation)
      .def_property_readonly("memory", [](const Fragment& self) { return self.unit.memory; });
}

}  // namespace

void bind_suggestions(py::module_& module) {
  bind_request(module);
  bind_results(module);
  module.def(
      "suggest",
      [](const std::vector<std::pair<const Ensemble*, const Request*>>& questions, bool hurries) {
        std::vector<std::vector<Suggestion>> answers;
        for (const auto& [ensemble, request] : questions) {
          if (!ensemble || !request) throw std::invalid_argument("no question");
          for (const StoredMatch& match : request->matches) {
            if (match.unit.memory >= length(ensemble->memories.memories))
              throw std::out_of_range("no such model");
          }
          answers.push_back(suggest(*request, ensemble->memories, *ensemble->parameters, hurries));
        }
        return answers;
      },
      Unlocked());
  module.def(
      "fragments_in",
      [](const Ensemble& ensemble, Text text) {
        return fragments_in(ensemble.memories, std::move(text));
      },
      Unlocked());
  module.def(
      "aligned_spans",
      [](const Model& model, Text source, Text target, bool of_target,
         const std::vector<Range>& spans) {
        return aligned_spans(*model.state.statistics, std::move(source), std::move(target),
                             of_target ? kTarget : kSource, spans);
      },
      Unlocked());
}

}  // namespace paramatch::learning
