#include <fstream>

#include "learning/bindings/completion.h"
#include "learning/pipeline/learner.h"
#include "learning/training/trainer.h"

namespace paramatch::learning {
namespace {

using UnitRows = std::vector<std::tuple<int64_t, Text, Text, uint32_t>>;
using SharedTokenizer = std::shared_ptr<Tokenizer>;

std::vector<UnitText> units_of(UnitRows rows) {
  std::vector<UnitText> units;
  for (auto& [id, source, target, date] : rows)
    units.push_back({id, std::move(source), std::move(target), date});
  return units;
}

struct ModelFile {
  Model model;
  std::string notes;
};

ModelFile load_model(const std::filesystem::path& path, SharedTokenizer source,
                     SharedTokenizer target) {
  std::ifstream in(path, std::ios::binary);
  std::error_code error;
  const uint64_t size = std::filesystem::file_size(path, error);
  std::string notes;
  Model model = Model::load(in, error ? 0 : size, {source, target}, notes);
  return {std::move(model), std::move(notes)};
}

void bind_model(py::module_& module) {
  py::register_local_exception<SnapshotError>(module, "ModelError");
  module.attr("LARGE_MEMORY") = kLargeMemory;
  module.attr("MODEL_FORMAT") = kModelFormat;
  module.attr("MOST_RECENT_UNITS") = kMostRecentUnits;
  py::class_<Model>(module, "Model")
      .def_property_readonly("ranks",
                             [](const Model& self) { return !self.parameters->ranker.empty(); })
      .def_property_readonly("removed_count",
                             [](const Model& self) { return self.state.removed_count(); })
      .def_property_readonly(
          "date_example_unit",
          [](const Model& self) { return self.state.statistics->bitext->date_example_unit; })
      .def(
          "phrase_pairs",
          [](const Model& self, size_t first_unit) {
            return count_phrase_pairs(*self.state.statistics->bitext, first_unit);
          },
          Unlocked())
      .def(
          "with_added",
          [](const Model& self, UnitRows units) {
            return self.with_state(self.state.with_added(units_of(std::move(units))));
          },
          Unlocked())
      .def(
          "without",
          [](const Model& self, std::vector<int64_t> ids) {
            return self.with_state(self.state.without(std::move(ids)));
          },
          Unlocked())
      .def("with_completion_weights", &Model::with_completion_weights)
      .def("unit_ids", [](const Model& self) { return self.state.statistics->bitext->ids; })
      .def(
          "save",
          [](const Model& self, const std::filesystem::path& path, const std::string& notes) {
            std::ofstream out(path, std::ios::binary);
            self.save(out, notes);
            out.close();
            return out.good();
          },
          Unlocked());
  py::class_<ModelFile>(module, "ModelFile")
      .def(py::init(&load_model), Unlocked())
      .def_readonly("model", &ModelFile::model)
      .def_property_readonly("notes", [](const ModelFile& self) { return py::bytes(self.notes); });
  py::class_<Ensemble>(module, "Ensemble")
      .def(py::init<const std::vector<Model>&, int, const Text&>())
      .def_property_readonly("base", [](const Ensemble& self) { return self.memories.base; });
}

void bind_learner(py::module_& module) {
  using Texts = std::vector<Text>;
  const auto checked = [](const Learner& self, size_t unit) {
    if (unit >= self.bitext->size()) throw py::index_error("no such unit");
    return unit;
  };
  py::class_<Learner>(module, "Learner")
      .def(py::init(
          [](SharedTokenizer source, SharedTokenizer target, int threads, Progress progress) {
            return std::make_unique<Learner>(Tokenizers{source, target},
                                             Workers{std::max(threads, 1), progress});
          }))
      .def(py::init([](const Model& last, int threads, Progress progress) {
        const Workers workers{std::max(threads, 1), progress};
        const WithoutGil unlocked;
        return std::make_unique<Learner>(last, workers);
      }))
      .def("list_kana_words",
           [](Learner& self, const Texts& words) {
             self.bitext->vocabulary.kana = KanaWords(words);
           })
      .def("list_negations",
           [](Learner& self, const Texts& source, const Texts& target) {
             self.bitext->vocabulary.list_negations(kSource, source);
             self.bitext->vocabulary.list_negations(kTarget, target);
           })
      .def("list_permissions",
           [](Learner& self, const Texts& source, const Texts& target) {
             self.bitext->vocabulary.list_permissions(kSource, source);
             self.bitext->vocabulary.list_permissions(kTarget, target);
           })
      .def("list_restrictions",
           [](Learner& self, int side, const Texts& firm, const Texts& loose) {
             self.bitext->vocabulary.list_restrictions(side ? kTarget : kSource, firm, loose);
           })
      .def("list_verb_numbers",
           [](Learner& self, const Text& singular, const Text& plural) {
             self.bitext->vocabulary.list_verb_numbers(singular, plural);
           })
      .def("list_conjunctions",
           [](Learner& self, const Texts& words) {
             self.bitext->vocabulary.list_conjunctions(words);
           })
      .def("list_articles",
           [](Learner& self, const std::vector<Texts>& by_gender) {
             self.bitext->vocabulary.list_articles(by_gender);
           })
      .def("let_negation_go_alone",
           [](Learner& self) { self.bitext->vocabulary.negates_apart_from_verb = true; })
      .def("list_two_part_negations",
           [](Learner& self, Texts first_parts, Texts negating, Texts restricting) {
             self.bitext->vocabulary.list_two_part_negations({first_parts, negating, restricting});
           })
      .def("__len__", [](const Learner& self) { return self.bitext->size(); })
      .def("unit_ids", [](const Learner& self) { return self.bitext->ids; })
      .def(
          "count_source_words",
          [](Learner& self, const Texts& texts) { self.count_words(kSource, texts); }, Unlocked())
      .def(
          "count_target_words",
          [](Learner& self, const Texts& texts) { self.count_words(kTarget, texts); }, Unlocked())
      .def(
          "add", [](Learner& self, UnitRows units) { self.add(units_of(std::move(units))); },
          Unlocked())
      .def("align", &Learner::align, Unlocked())
      .def("stems",
           [checked](const Learner& self, bool of_target, size_t unit) {
             std::vector<WordId> stems;
             for (const CorpusToken& token : self.bitext->side(of_target, checked(self, unit))) {
               stems.push_back(self.bitext->vocabulary.stem(token.word));
             }
             return stems;
           })
      .def("link", [checked](Learner& self, size_t unit,
                             const Links& links) { self.bitext->link(checked(self, unit), links); })
      .def("hold_out", &Learner::hold_out, Unlocked())
      .def("add_held_out", &Learner::add_held_out)
      .def(
          "add_typed",
          [](Learner& self, Request request, const ValueRows& values, Text translation,
             const Model* job) {
            self.add_typed(std::move(request), written_values(values), std::move(translation),
                           job ? std::optional(job->state) : std::nullopt);
          },
          Unlocked())
      .def("finish", &Learner::finish, Unlocked());
  module.def("forests_to_ship", [](const std::vector<const Learner*>& learners, int threads) {
    std::vector<HeldOutSegment> segments;
    for (const Learner* one : learners)
      std::ranges::copy(one->held_out(), std::back_inserter(segments));
    std::vector<std::vector<int>> numbers;
    for (const Forest& forest : forests_to_ship(segments, {std::max(threads, 1), {}}))
      numbers.push_back(forest.thousandths());
    return numbers;
  });
}

}  // namespace

void bind_models(py::module_& module) {
  bind_model(module);
  bind_learner(module);
  bind_completion(module);
}

}  // namespace paramatch::learning
