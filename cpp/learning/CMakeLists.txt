find_package(Threads REQUIRED)

# A stage may include only those before it; tests/learning/test_stages.py holds this.
set(STAGES
  support corpus alignment phrases language_model boosting model
  concord lookup paraphrases checking repair ranking suggestion completion training pipeline)

add_library(learning STATIC)
# A stage compiles as one file, which takes a third of the time.
set_target_properties(learning PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(stage IN LISTS STAGES)
  file(GLOB sources CONFIGURE_DEPENDS ${stage}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "_avx2[.]cpp$")
  target_sources(learning PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${stage})
endforeach()
if(TARGET_IS_X86_64)
  target_sources(learning PRIVATE alignment/forward_backward_avx2.cpp)
  set_source_files_properties(alignment/forward_backward_avx2.cpp
    PROPERTIES COMPILE_OPTIONS ${AVX2_OPTION})
endif()
target_link_libraries(learning PUBLIC kernel Threads::Threads)

if(NOT PARAMATCH_KERNEL_TESTS)
  file(GLOB bindings CONFIGURE_DEPENDS bindings/*.cpp)
  pybind11_add_module(_learning NO_EXTRAS OPT_SIZE ${bindings})
  set_target_properties(_learning PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(_learning PRIVATE learning)
  install(TARGETS _learning DESTINATION paramatch)
endif()
