find_package(GTest REQUIRED)
find_package(Threads REQUIRED)

add_executable(kernel_tests
  distance_test.cpp greedy_test.cpp index_test.cpp snapshot_test.cpp threads_test.cpp)
target_link_libraries(kernel_tests PRIVATE kernel GTest::gtest_main Threads::Threads)
