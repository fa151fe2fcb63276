// For the two Python modules: lets other threads run while this one works in C++.
#pragma once

#include <pybind11/pybind11.h>

#include <chrono>
#include <thread>

namespace paramatch {

class WithoutGil {
 public:
  WithoutGil() : state_(PyEval_SaveThread()) {}
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;

  // At exit, Python before 3.14 ends a daemon thread that asks for the GIL. On Linux that unwinds
  // its stack, which would abort the program here, so the thread waits for the end instead.
  ~WithoutGil() {
    try {
      PyEval_RestoreThread(state_);
    } catch (...) {
      while (true) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  }

 private:
  PyThreadState* state_;
};

using Unlocked = pybind11::call_guard<WithoutGil>;

}  // namespace paramatch
