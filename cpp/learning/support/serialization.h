// Saves and loads any class that lists its members in `fields(archive)`.
#pragma once

#include <type_traits>
#include <vector>

#include "support/flat_map.h"

namespace paramatch::learning {

class Saver {
 public:
  explicit Saver(std::ostream& out) : out_(out) {}

  template <class... Fields>
  void operator()(Fields&... fields) {
    (save(fields), ...);
  }

 private:
  void save(FlatMap& map) { map.save_tight(out_); }
  template <class T>
  void save(std::vector<T>& values) {
    static_assert(std::is_trivially_copyable_v<T>);
    out_.bytes({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
  }
  template <class T>
  void save(T& value) {
    if constexpr (requires { value.fields(*this); }) {
      value.fields(*this);
    } else {
      std::vector<T> one{value};
      save(one);
    }
  }

  ArchiveWriter out_;
};

class Loader {
 public:
  Loader(std::istream& in, uint64_t size) : in_(in, size) {}

  template <class... Fields>
  void operator()(Fields&... fields) {
    (load(fields), ...);
  }

 private:
  void load(FlatMap& map) { map.load(in_, kAbsent); }
  template <class T>
  void load(std::vector<T>& values) {
    in_.array(values);
  }
  template <class T>
  void load(T& value) {
    if constexpr (requires { value.fields(*this); }) {
      value.fields(*this);
    } else {
      std::vector<T> one;
      load(one);
      expect(one.size() == 1, "field");
      value = one[0];
    }
  }

  ArchiveReader in_;
};

}  // namespace paramatch::learning
