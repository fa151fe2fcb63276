// The module paramatch._learning. Whatever takes time runs without the GIL.
#include <pybind11/functional.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <fstream>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "lookup.h"
#include "pivot.h"
#include "training.h"

namespace py = pybind11;
using namespace paramatch;
using namespace paramatch::learning;

namespace pybind11::detail {

// Unlike pybind11's own, this keeps a leading U+FEFF and lone surrogates, so spans always hold.
template <>
struct type_caster<Text> {
  PYBIND11_TYPE_CASTER(Text, const_name("str"));

  bool load(handle source, bool) {
    if (!PyUnicode_Check(source.ptr())) return false;
    const Py_ssize_t size = PyUnicode_GetLength(source.ptr());
    value.resize(size);
    return PyUnicode_AsUCS4(source.ptr(), reinterpret_cast<Py_UCS4*>(value.data()), size, 0);
  }
  static handle cast(const Text& text, return_value_policy, handle) {
    return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, text.data(), std::ssize(text));
  }
};

template <>
struct type_caster<Range> {
  PYBIND11_TYPE_CASTER(Range, const_name("tuple[int, int]"));

  bool load(handle source, bool) {
    std::tie(value.begin, value.end) = source.cast<std::pair<int, int>>();
    return true;
  }
  static handle cast(Range range, return_value_policy, handle) {
    return make_tuple(range.begin, range.end).release();
  }
};

}  // namespace pybind11::detail

namespace {

using Unlocked = py::call_guard<py::gil_scoped_release>;
using Progress = decltype(Workers::progress);
using Months = std::vector<std::tuple<Text, int, bool>>;
using Match = std::tuple<int64_t, Text, Text, float, std::vector<std::pair<Range, Range>>>;

constexpr uint64_t kFormat = 2;

struct Engine {
  Knowledge knowledge;
  Judges judges;
  std::vector<char> notes;

  template <class Archive>
  void fields(Archive& archive) {
    uint64_t format = kFormat;
    archive(format);
    expect(format == kFormat, "format");
    archive(notes, knowledge, judges);
  }
};

// Gathers units and exercises, and ends as an Engine.
struct Learner {
  Workers workers;
  std::shared_ptr<Bitext> bitext = std::make_shared<Bitext>();
  std::deque<Knowledge> folds{};
  std::vector<Exercise> exercises{};

  Knowledge knowledge_without(const std::vector<int64_t>& sorted_ids) const {
    std::vector<uint32_t> units;
    for (uint32_t unit = 0; unit < bitext->size(); ++unit) {
      if (!std::ranges::binary_search(sorted_ids, bitext->ids[unit])) units.push_back(unit);
    }
    return {bitext, units, workers};
  }
};

Request request_of(Text query, std::vector<Match> matches, int plain) {
  if (plain < 0 || plain >= length(matches)) throw py::index_error("no such match");
  Request request{std::move(query), {}, plain};
  for (auto& [id, source, target, similarity, settled] : matches) {
    request.matches.push_back({id, std::move(source), std::move(target), similarity});
    for (const auto& [stored, own] : settled)
      request.matches.back().settled.push_back({stored, own});
  }
  return request;
}

auto tuple_of(const Advice& advice, const Bitext& bitext) {
  using Literals = std::vector<std::tuple<Range, bool, bool>>;
  std::vector<std::tuple<int, Range, Range, Range, Text, Literals, std::optional<int64_t>>> edits;
  for (const Edit& edit : advice.edits) {
    Literals literals;
    for (const auto& [characters, kind, localised] : edit.literals) {
      if (kind <= Kind::kDate) literals.emplace_back(characters, kind == Kind::kDate, localised);
    }
    const auto unit = edit.unit == kNoUnit ? std::nullopt : std::optional(bitext.ids[edit.unit]);
    edits.emplace_back(edit.type, edit.stored, edit.query, edit.target, edit.text, literals, unit);
  }
  return std::tuple(edits, advice.differences, advice.expected_edits);
}

void bind_engine(py::module_& module) {
  py::class_<Engine>(module, "Engine")
      .def(
          "advise",
          [](const Engine& engine, Text query, std::vector<Match> matches, int plain,
             std::vector<std::pair<Text, Text>> glossary, bool repair, bool rank) {
            Request request = request_of(std::move(query), std::move(matches), plain);
            request.glossary = std::move(glossary);
            request.repair = repair;
            request.rank = rank;
            std::vector<decltype(tuple_of({}, {}))> result;
            for (const Advice& advice : advise(request, engine.knowledge, engine.judges)) {
              result.push_back(tuple_of(advice, *engine.knowledge.bitext));
            }
            return result;
          },
          Unlocked())
      .def(
          "confirms",
          [](const Engine& engine, Text query, Range wording, Text source, Range stored,
             Text target) {
            return confirms(engine.knowledge, query, wording, source, stored, target);
          },
          Unlocked())
      .def(
          "aligned_spans",
          [](const Engine& engine, Text source, Text target, bool of_target,
             const std::vector<Range>& spans) {
            return aligned_spans(engine.knowledge, source, target, of_target, spans);
          },
          Unlocked())
      .def(
          "phrases_in",
          [](const Engine& engine, Text text) { return phrases_in(engine.knowledge, text); },
          Unlocked())
      .def(
          "pivot",
          [](const Engine& engine, float least_strength, int threads, Progress progress) {
            std::vector<std::tuple<Text, Text, float, int64_t, int64_t>> result;
            for (const Pivoted& pair :
                 pivot(engine.knowledge, least_strength, {threads, progress})) {
              result.emplace_back(pair.a, pair.b, pair.strength, pair.examples[0],
                                  pair.examples[1]);
            }
            return result;
          },
          Unlocked())
      .def(
          "phrase_pairs",
          [](const Engine& engine) { return count_phrase_pairs(*engine.knowledge.bitext); },
          Unlocked())
      .def_property_readonly(
          "ranks", [](const Engine& engine) { return !engine.judges.candidate_gain.empty(); })
      .def_property_readonly("date_example",
                             [](const Engine& engine) {
                               const std::vector<char32_t>& example =
                                   engine.knowledge.bitext->date_example;
                               return Text(example.begin(), example.end());
                             })
      .def_property(
          "notes",
          [](const Engine& engine) { return py::bytes(engine.notes.data(), engine.notes.size()); },
          [](Engine& engine, const std::string& notes) {
            engine.notes.assign(notes.begin(), notes.end());
          })
      .def(
          "save",
          [](Engine& engine, const std::filesystem::path& path) {
            std::ofstream out(path, std::ios::binary);
            Saver saver(out);
            engine.fields(saver);
            out.close();
            return out.good();
          },
          Unlocked())
      .def_static(
          "load",
          [](const std::filesystem::path& path) {
            std::ifstream in(path, std::ios::binary);
            std::error_code error;
            const uint64_t size = std::filesystem::file_size(path, error);
            Loader loader(in, error ? 0 : size);
            Engine engine;
            engine.fields(loader);
            return engine;
          },
          Unlocked());
}

void bind_learner(py::module_& module) {
  py::class_<Learner>(module, "Learner")
      .def(py::init([](const std::array<Months, 2>& months, int threads, Progress progress) {
        auto learner = std::make_unique<Learner>(Learner{{std::max(threads, 1), progress}});
        for (int side = 0; side < 2; ++side) {
          for (const auto& [name, month, abbreviated] : months[side]) {
            learner->bitext->vocabulary.calendars[side].add(name, month, abbreviated);
          }
        }
        return learner;
      }))
      .def(
          "count_words",
          [](Learner& learner, const std::vector<Text>& targets) {
            for (const Text& target : targets) learner.bitext->vocabulary.compounds.count(target);
          },
          Unlocked())
      .def("__len__", [](const Learner& learner) { return learner.bitext->size(); })
      .def(
          "add",
          [](Learner& learner, std::vector<std::tuple<int64_t, Text, Text>> units) {
            for (auto& [id, source, target] : units)
              learner.bitext->add(id, std::move(source), std::move(target));
          },
          Unlocked())
      .def(
          "align", [](Learner& learner) { align(*learner.bitext, learner.workers); }, Unlocked())
      .def("stems",
           [](const Learner& learner, bool of_target, size_t unit) {
             if (unit >= learner.bitext->size()) throw py::index_error("no such unit");
             std::vector<Word> stems;
             for (const Cell& cell : learner.bitext->side(of_target, unit)) {
               stems.push_back(learner.bitext->vocabulary.stem(cell.word));
             }
             return stems;
           })
      .def("link",
           [](Learner& learner, size_t unit, const Links& links) {
             if (unit >= learner.bitext->size()) throw py::index_error("no such unit");
             learner.bitext->link(unit, links);
           })
      .def(
          "set_aside",
          [](Learner& learner, std::vector<int64_t> ids) {
            std::ranges::sort(ids);
            learner.folds.push_back(learner.knowledge_without(ids));
          },
          Unlocked())
      .def("add_exercise",
           [](Learner& learner, Text query, std::vector<Match> matches, int plain,
              Text translation) {
             if (learner.folds.empty()) throw py::value_error("no units are set aside");
             learner.exercises.push_back({request_of(query, std::move(matches), plain), translation,
                                          &learner.folds.back()});
           })
      .def(
          "finish",
          [](Learner& learner) {
            Judges judges =
                learner.exercises.empty() ? Judges() : train(learner.exercises, learner.workers);
            learner.exercises.clear();
            learner.folds.clear();
            return Engine{learner.knowledge_without({}), std::move(judges), {}};
          },
          Unlocked());
}

}  // namespace

PYBIND11_MODULE(_learning, module) {
  py::register_local_exception<SnapshotError>(module, "ModelError");
  // glibc would keep the hundreds of megabytes that learning has freed.
  module.def("release_freed_memory", [] {
#ifdef __GLIBC__
    const py::gil_scoped_release release;
    malloc_trim(0);
#endif
  });
  module.def("set_characters", [](const std::string& categories) {
    set_characters(categories, [](char32_t code) {
      return Mappings{Py_UNICODE_TOLOWER(code), Py_UNICODE_TOUPPER(code),
                      Py_UNICODE_TODECIMAL(code)};
    });
  });
  module.def(
      "edit_distance", [](const std::vector<std::string>& a, const std::vector<std::string>& b) {
        Sequence sides[2];
        Table<uint32_t> numbers;
        for (int side = 0; side < 2; ++side) {
          for (const std::string& word : side ? b : a) {
            uint32_t& number = numbers[hash_bytes(word)];
            sides[side].push_back(number = number ? number : static_cast<uint32_t>(numbers.size()));
          }
        }
        return edit_distance(sides[0], sides[1]);
      });
  bind_engine(module);
  bind_learner(module);
}
