// paramatch._kernel: conversions only. The GIL is released wherever the kernel works.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <fstream>

#include "index/index.h"
#include "support/without_gil.h"

namespace py = pybind11;
using namespace paramatch;

namespace {

using Texts = std::vector<std::string_view>;
using ContextParts = std::array<std::optional<std::string_view>, 3>;

py::tuple to_tuple(Span span) { return py::make_tuple(span.begin, span.end); }

py::tuple to_tuple(const Score& score) {
  py::dict penalties;
  for (auto [name, points] : {std::pair{"number", score.number},
                              {"tag", score.tag},
                              {"case", score.letter_case},
                              {"spacing", score.spacing},
                              {"paraphrase", score.paraphrase},
                              {"memory", score.memory}}) {
    if (points > 0) penalties[name] = points;
  }
  return py::make_tuple(score.value, penalties);
}

py::tuple to_tuple(const Hit& hit) {
  py::list paraphrases, differences;
  for (const UsedRule& used : hit.paraphrases) {
    paraphrases.append(py::make_tuple(to_tuple(used.stored), to_tuple(used.query), used.rule,
                                      used.type, used.table, used.needs_confirmation));
  }
  for (const Difference& difference : hit.differences) {
    differences.append(py::make_tuple(int{difference.kind}, to_tuple(difference.stored),
                                      to_tuple(difference.query)));
  }
  py::tuple confirmed = to_tuple(hit.confirmed);
  return py::make_tuple(hit.id, hit.similarity, hit.plain_similarity, hit.plain_score, confirmed,
                        hit.paraphrases.empty() ? confirmed : to_tuple(hit.unconfirmed),
                        paraphrases, differences);
}

py::tuple to_tuple(const Occurrence& occurrence) {
  py::list spans;
  for (Span span : occurrence.spans) spans.append(to_tuple(span));
  return py::make_tuple(occurrence.id, spans);
}

// Runs `find` without the GIL and converts what it found.
template <class Find>
py::list listed(Find find) {
  auto found = [&] {
    const WithoutGil unlocked;
    return find();
  }();
  py::list list;
  for (const auto& item : found) list.append(to_tuple(item));
  return list;
}

struct RuleBuilder {
  Index& index;
  RuleSet rules;
};

void bind_rules(py::module_& module) {
  module.attr("GUARDED") = int{Rule::kGuarded};
  module.attr("NEEDS_CONFIRMATION") = int{Rule::kNeedsConfirmation};
  py::class_<RuleBuilder>(module, "RuleBuilder")
      .def(py::init([](Index& index) { return RuleBuilder{index, {}}; }), py::keep_alive<1, 2>())
      .def(
          "block",
          [](RuleBuilder& self, const Texts& a, const Texts& b) {
            self.rules.block(self.index.add_words(a), self.index.add_words(b));
          },
          Unlocked())
      .def(
          "add",
          [](RuleBuilder& self, const std::vector<std::tuple<Texts, Texts, std::uint8_t>>& rules,
             std::uint8_t table) {
            for (const auto& [stored, query, flags] : rules) {
              self.rules.add(self.index.add_words(stored), self.index.add_words(query), flags,
                             table);
            }
          },
          Unlocked())
      .def(
          "install", [](RuleBuilder& self) { self.index.set_rules(std::exchange(self.rules, {})); },
          Unlocked());
}

void bind_options(py::module_& module) {
  py::class_<SearchOptions>(module, "SearchOptions")
      .def(py::init([](std::size_t limit, double min_similarity, bool paraphrases, bool guards,
                       bool single_words, bool greedy, const ContextParts& context, int penalty,
                       bool may_confirm) {
        return SearchOptions{limit,
                             min_similarity,
                             {paraphrases, guards, single_words, {}},
                             greedy,
                             make_context(context),
                             penalty,
                             may_confirm,
                             false,
                             ""};
      }))
      .def_readwrite("limit", &SearchOptions::limit)
      .def_readwrite("full_scan", &SearchOptions::full_scan)
      .def_readwrite("counters", &SearchOptions::counters);
  module.def("available_counters", [] {
    std::vector<std::string> names;
    for (const CounterOps* ops : available_counter_ops()) names.emplace_back(ops->name);
    return names;
  });
}

void bind_index(py::module_& module) {
  py::register_exception<SnapshotError>(module, "SnapshotError");
  py::class_<Batch>(module, "Batch").def(py::init());
  py::class_<Index>(module, "Index")
      .def(py::init<std::shared_ptr<Tokenizer>, bool>())
      .def("__len__", &Index::size)
      .def_property_readonly("rule_count", &Index::rule_count)
      .def("ids", &Index::ids, Unlocked())
      .def(
          "stage",
          [](Index& self, Batch& batch, const std::vector<UnitId>& ids, const Texts& texts,
             const std::vector<ContextParts>& parts) {
            std::vector<Context> contexts;
            for (const ContextParts& context : parts) contexts.push_back(make_context(context));
            self.stage(batch, ids, texts, contexts);
          },
          Unlocked())
      .def(
          "commit",
          [](Index& self, Batch& batch, const std::vector<UnitId>& removed) {
            self.commit(batch, removed);
          },
          Unlocked())
      .def("search",
           [](const Index& self, std::string_view text, const SearchOptions& options) {
             return listed([&] { return self.search(text, options); });
           })
      .def("score",
           [](const Index& self, std::string_view text, UnitId id, SearchOptions options,
              const std::vector<RuleId>& banned) {
             options.rules.banned = banned;
             return listed([&] {
               auto hit = self.score(text, id, options);
               return hit ? std::vector{*hit} : std::vector<Hit>();
             });
           })
      .def("containing",
           [](const Index& self, std::string_view text, std::size_t limit) {
             return listed([&] { return self.containing(text, limit); });
           })
      .def("contained",
           [](const Index& self, std::string_view text) {
             return listed([&] { return self.contained(text); });
           })
      .def(
          "save",
          [](const Index& self, const std::filesystem::path& path, std::string_view label) {
            std::ofstream out(path, std::ios::binary);
            self.save(out, label);
            if (!out.flush()) throw SnapshotError("the snapshot could not be written");
          },
          Unlocked())
      .def("load", [](Index& self, const std::filesystem::path& path) {
        std::string label;
        {
          const WithoutGil unlocked;
          std::ifstream in(path, std::ios::binary | std::ios::ate);
          expect(in.good(), "no file");
          auto size = static_cast<std::uint64_t>(in.tellg());
          label = self.load(in.seekg(0), size);
        }
        return py::bytes(label);
      });
}

}  // namespace

void bind_text(py::module_& module);

PYBIND11_MODULE(_kernel, module) {
  bind_text(module);
  bind_options(module);
  bind_index(module);
  bind_rules(module);
}
