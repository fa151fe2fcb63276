# 64-bit Windows, with MinGW-w64 and its POSIX threads.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)

# MinGW does not align its stack for AVX, so vectors must be moved unaligned.
set(CMAKE_CXX_FLAGS_INIT "-DMS_WIN64 -Wa,-mbig-obj -Wa,-muse-unaligned-vector-move")
# A module then needs no DLL but Python's and the system's.
set(CMAKE_MODULE_LINKER_FLAGS_INIT "-static -s")
