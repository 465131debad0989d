cmake_minimum_required(VERSION 3.25)
project(skilld VERSION 0.1.0 LANGUAGES CXX)

option(SKILLD_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SKILLD_STATIC "Link gRPC, Protobuf, Abseil and RocksDB statically; needs mold" OFF)
option(SKILLD_FUZZ "Build the libFuzzer targets; needs Clang" OFF)
option(SKILLD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)

# One target a folder, so that a dependency in the wrong direction fails to link.
foreach(folder proto storage schema router authoring registry client server cli)
  add_subdirectory(${folder})
endforeach()

if(SKILLD_TESTS)
  add_subdirectory(tests)
endif()
