#ifdef __linux__
#include <malloc.h>
#endif

#include "learning/bindings/bindings.h"

PYBIND11_MODULE(_learning, module) {
  using namespace paramatch::learning;
  py::module_::import("paramatch._kernel");  // for its Tokenizer
  // glibc would keep the hundreds of megabytes that learning has freed.
  module.def("release_freed_memory", [] {
#ifdef __GLIBC__
    const paramatch::WithoutGil unlocked;
    malloc_trim(0);
#endif
  });
  bind_models(module);
  bind_suggestions(module);
  bind_paraphrases(module);
  bind_checking(module);
}
