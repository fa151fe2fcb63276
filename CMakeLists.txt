cmake_minimum_required(VERSION 3.20)
project(paramatch LANGUAGES CXX)

option(PARAMATCH_WERROR "Treat compiler warnings as errors" OFF)
option(PARAMATCH_KERNEL_TESTS "Build the kernel's own tests in place of the Python modules" OFF)
set(PARAMATCH_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

if(MSVC)
  add_compile_options(/W3 /utf-8 /bigobj)
  # Python comes without msvcp140.dll, so the modules carry the C++ library inside them.
  set(CMAKE_MSVC_RUNTIME_LIBRARY "MultiThreaded$<$<CONFIG:Debug>:Debug>")
else()
  add_compile_options(-Wall -Wextra -Wpedantic)
endif()
if(PARAMATCH_WERROR)
  add_compile_options($<IF:$<CXX_COMPILER_ID:MSVC>,/WX,-Werror>)
endif()
if(PARAMATCH_SANITIZE)
  add_compile_options(-fsanitize=${PARAMATCH_SANITIZE} -fno-sanitize-recover=all -g1)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${PARAMATCH_SANITIZE})
endif()

if(PARAMATCH_KERNEL_TESTS)
  add_subdirectory(cpp)
  add_subdirectory(tests/cpp)
  return()
endif()

set(PYBIND11_FINDPYTHON ON)
find_package(pybind11 CONFIG REQUIRED)
add_subdirectory(cpp)
add_subdirectory(cpp/learning)

# The wheel carries the plugin if Maven has built it; installing needs no Java.
install(FILES omegat-plugin/target/paramatch-omegat.jar DESTINATION paramatch/system OPTIONAL)
