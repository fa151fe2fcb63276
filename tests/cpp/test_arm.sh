#!/usr/bin/env bash
# Holds the NEON counters to the naive scorer, under qemu. On Debian it needs
# g++-aarch64-linux-gnu, qemu-user and libgtest-dev.
set -euo pipefail
cd "$(dirname "$0")/../.."
mkdir -p build/arm
gtest=/usr/src/googletest/googletest
compile=(aarch64-linux-gnu-g++ -std=c++20 -Icpp -isystem $gtest/include -isystem $gtest)

# Only the counters are optimised, and each folder is one unit, since compiling takes the time.
"${compile[@]}" -O2 -Wall -Wextra -Werror -c cpp/index/counters.cpp -o build/arm/counters.o
for folder in text distance index; do
  for file in cpp/$folder/*.cpp; do
    [[ $file == */counters*.cpp ]] || echo "#include \"${file#cpp/}\""
  done >build/arm/$folder.cpp
done
"${compile[@]}" -w -static -pthread build/arm/{text,distance,index}.cpp build/arm/counters.o \
  tests/cpp/index_test.cpp $gtest/src/gtest-all.cc $gtest/src/gtest_main.cc -o build/arm/tests
qemu-aarch64 build/arm/tests --gtest_brief=1 --gtest_filter='Counters.*:Index.AgreesWithTheNaive*'
