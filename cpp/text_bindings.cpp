// The tokenizer's share of paramatch._kernel: conversions only.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "text/tokenizer.h"

namespace py = pybind11;
using namespace paramatch;

namespace {

using Texts = std::vector<std::string_view>;
using Traits = std::tuple<char, int, std::string, std::string>;
using PieceTuple = std::tuple<std::uint32_t, std::uint32_t, Traits>;

Splitter wrap_splitter(py::function split) {
  return [split](const std::vector<std::string>& runs) {
    py::gil_scoped_acquire acquire;
    std::vector<std::vector<Piece>> answers;
    for (py::handle answer : split(runs)) {
      auto& pieces = answers.emplace_back();
      for (auto& [begin, end, traits] : answer.cast<std::vector<PieceTuple>>()) {
        auto& [shape, initial, folded, cased] = traits;
        pieces.push_back({{begin, end}, shape, Initial(initial), folded, cased});
      }
    }
    return answers;
  };
}

// Calls make(word, span) for each token, and returns a list for each text.
template <class Make>
py::list split_each(const Tokenizer& tokenizer, const Texts& texts, Make make) {
  py::list lists;
  tokenizer.split(texts, [&](std::span<const Word> words) {
    py::list list(words.size() - 1);
    std::uint32_t at = 0;
    for (std::size_t k = 0; k + 1 < words.size(); ++k) {
      std::uint32_t begin = at + words[k].spelling.gap_chars;
      at = begin + words[k].spelling.chars;
      list[k] = make(words[k].folded, Span{begin, at});
    }
    lists.append(list);
  });
  return lists;
}

// From locales.Conventions, which has the same fields.
Conventions conventions_of(py::handle given) {
  Conventions conventions;
  const auto take = [&]<class Field>(Field& field, const char* name) {
    field = given.attr(name).cast<Field>();
  };
  take(conventions.language, "language");
  take(conventions.variant_letters, "variant_letters");
  take(conventions.decimal, "decimal");
  take(conventions.percent_first, "percent_first");
  take(conventions.ordinal_endings, "ordinal_endings");
  take(conventions.date_patterns, "date_patterns");
  take(conventions.date_order, "date_order");
  take(conventions.date_separator, "date_separator");
  take(conventions.before_noon, "before_noon");
  take(conventions.after_noon, "after_noon");
  for (py::handle month : given.attr("months")) {
    conventions.months.push_back({month.attr("name").cast<Text>(), month.attr("number").cast<int>(),
                                  month.attr("abbreviated").cast<bool>()});
  }
  for (py::handle unit : given.attr("units")) {
    conventions.units.push_back({unit.attr("symbol").cast<Text>(),
                                 unit.attr("name").cast<std::string>(),
                                 unit.attr("precedes").cast<bool>()});
  }
  return conventions;
}

// pybind11's own conversion would drop a leading U+FEFF, and shift every span.
Text text_of(std::string_view utf8) {
  Text text;
  decode(utf8, text);
  return text;
}

const char* name_of(Kind kind) {
  constexpr const char* kNames[] = {"word", "punctuation", "number",      "ordinal",
                                    "date", "time",        "placeholder", "code"};
  return kNames[static_cast<int>(kind)];
}

py::list values_of(const Tokenizer& tokenizer, std::string_view text) {
  std::vector<Value> values;
  tokenizer.parts(text_of(text), &values);
  py::list list;
  for (const Value& value : values) {
    py::dict fields;
    for (const Value::Field& field : value.fields) {
      if (field.role) fields[py::cast(field.role)] = py::make_tuple(field.start, field.end);
    }
    py::object unit = py::none(), unit_span = py::none();
    if (value.unit >= 0) {
      unit = py::str(tokenizer.conventions().units[value.unit].name);
      unit_span = py::make_tuple(value.unit_start, value.unit_end);
    }
    list.append(py::make_tuple(name_of(value.kind), value.reading,
                               py::make_tuple(value.start, value.end), unit, unit_span,
                               value.other_reading, fields));
  }
  return list;
}

}  // namespace

void bind_text(py::module_& module) {
  module.attr("MASKS") = kMaskWords;
  module.attr("DESCRIBED_CHARACTERS") = int{kDescribedCharacters};
  module.def("set_characters", [](std::string_view categories) {
    set_characters(categories, [](char32_t code) {
      return Mappings{Py_UNICODE_TOLOWER(code), Py_UNICODE_TOUPPER(code),
                      Py_UNICODE_TODECIMAL(code)};
    });
  });
  py::class_<Part>(module, "Part")
      .def_readonly("start", &Part::start)
      .def_readonly("end", &Part::end)
      .def_readonly("key", &Part::key)
      .def_readonly("unit", &Part::unit)
      .def_property_readonly("kind", [](const Part& self) { return name_of(self.kind); });
  py::class_<Tokenizer, std::shared_ptr<Tokenizer>>(module, "Tokenizer")
      .def(py::init([](py::function split, bool mask_numbers, bool punctuation, py::str marks,
                       py::handle conventions) {
        Splitter splitter = wrap_splitter(split);
        const auto runs = py::list(marks).cast<std::vector<std::string>>();
        PlainMarks plain_marks;
        for (const std::vector<Piece>& pieces : splitter(runs))
          plain_marks.emplace_back(runs.at(plain_marks.size()), pieces.at(0));
        return std::make_shared<Tokenizer>(std::move(splitter),
                                           TokenizerOptions{mask_numbers, punctuation, plain_marks},
                                           conventions_of(conventions));
      }))
      .def("words",
           [](const Tokenizer& self, const Texts& texts) {
             return split_each(self, texts,
                               [](std::string_view word, Span) { return py::str(word); });
           })
      .def("tokens",
           [](const Tokenizer& self, const Texts& texts) {
             return split_each(self, texts, [](std::string_view word, Span span) {
               return py::make_tuple(word, span.begin, span.end);
             });
           })
      .def("parts",
           [](const Tokenizer& self, std::string_view text) { return self.parts(text_of(text)); })
      .def("values", &values_of);
}
