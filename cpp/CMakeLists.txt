add_library(kernel STATIC
  distance/alignment.cpp
  distance/coverage.cpp
  distance/edit_distance.cpp
  distance/greedy.cpp
  distance/pattern.cpp
  distance/query_rules.cpp
  distance/rules.cpp
  distance/score.cpp
  distance/steps.cpp
  distance/word_table.cpp
  index/containment.cpp
  index/counters.cpp
  index/crowds.cpp
  index/entry_order.cpp
  index/hits.cpp
  index/index.cpp
  index/packed_tokens.cpp
  index/postings.cpp
  index/search.cpp
  index/shard.cpp
  index/tally.cpp
  index/terms.cpp
  text/casing.cpp
  text/characters.cpp
  text/codes.cpp
  text/dates.cpp
  text/lexicon.cpp
  text/numbers.cpp
  text/parts.cpp
  text/piece_cache.cpp
  text/plain_runs.cpp
  text/tokenizer.cpp
  text/values.cpp
  text/word_keys.cpp)
target_include_directories(kernel PUBLIC .)

include(CheckCXXSourceCompiles)
check_cxx_source_compiles("
  #if !defined(__x86_64__) && !defined(_M_X64)
  #error
  #endif
  int main() {}" TARGET_IS_X86_64)
if(TARGET_IS_X86_64)
  # Only files named for it may hold AVX: the processor is asked before any of it runs.
  target_sources(kernel PRIVATE index/counters_avx2.cpp index/counters_avx512.cpp)
  target_compile_definitions(kernel PUBLIC PARAMATCH_AVX)
  set_source_files_properties(index/counters_avx2.cpp PROPERTIES COMPILE_OPTIONS ${AVX2_OPTION})
  set_source_files_properties(index/counters_avx512.cpp PROPERTIES COMPILE_OPTIONS ${AVX512_OPTION})
  if(NOT MSVC)
    # NumPy needs this instruction too.
    target_compile_options(kernel PRIVATE -mpopcnt)
  endif()
endif()

# Most of a small file's compile time goes to its headers, so a folder is one file.
set_target_properties(kernel PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(folder IN ITEMS distance index text)
  file(GLOB sources ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/counters[^/]*$")
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
endforeach()

if(NOT PARAMATCH_KERNEL_TESTS)
  pybind11_add_module(_kernel NO_EXTRAS bindings.cpp text_bindings.cpp)
  set_target_properties(_kernel PROPERTIES UNITY_BUILD ON)
  target_link_libraries(_kernel PRIVATE kernel)
  install(TARGETS _kernel DESTINATION paramatch)
endif()
