// The module paramatch._learning: conversions only. Whatever takes time runs without the GIL.
#pragma once

#include <pybind11/functional.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "learning/pipeline/model.h"
#include "support/without_gil.h"

namespace py = pybind11;

namespace pybind11::detail {

// Unlike pybind11's own, this keeps a leading U+FEFF and lone surrogates, so spans always hold.
template <>
struct type_caster<paramatch::Text> {
  PYBIND11_TYPE_CASTER(paramatch::Text, const_name("str"));

  bool load(handle source, bool) {
    if (!PyUnicode_Check(source.ptr())) return false;
    const Py_ssize_t size = PyUnicode_GetLength(source.ptr());
    value.resize(size);
    return PyUnicode_AsUCS4(source.ptr(), reinterpret_cast<Py_UCS4*>(value.data()), size, 0);
  }
  static handle cast(const paramatch::Text& text, return_value_policy, handle) {
    return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, text.data(), std::ssize(text));
  }
};

template <>
struct type_caster<paramatch::learning::Range> {
  PYBIND11_TYPE_CASTER(paramatch::learning::Range, const_name("tuple[int, int]"));

  bool load(handle source, bool) {
    std::tie(value.begin, value.end) = source.cast<std::pair<int, int>>();
    return true;
  }
  static handle cast(paramatch::learning::Range range, return_value_policy, handle) {
    return make_tuple(range.begin, range.end).release();
  }
};

}  // namespace pybind11::detail

namespace paramatch::learning {

using Progress = decltype(Workers::progress);

void bind_models(py::module_& module);
void bind_suggestions(py::module_& module);
void bind_paraphrases(py::module_& module);
void bind_checking(py::module_& module);

}  // namespace paramatch::learning
