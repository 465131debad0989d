find_package(GTest CONFIG REQUIRED)

add_library(skilld_test_support STATIC support/scratch_folder.cc)
target_link_libraries(skilld_test_support PUBLIC skilld_proto GTest::gmock GTest::gtest_main)
target_compile_definitions(skilld_test_support PUBLIC SKILLD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_precompile_headers(skilld_test_support PRIVATE
  <filesystem> <random> <gmock/gmock.h> <gtest/gtest.h> <absl/status/statusor.h> <fmt/format.h>
  <skilld/v1/registry.pb.h> <skilld/v1/router.pb.h> <skilld/store/records.pb.h>)

# A test program from every .cc file in the given folders.
function(skilld_test name)
  cmake_parse_arguments(ARG "" "" "FOLDERS;LIBRARIES" ${ARGN})
  list(TRANSFORM ARG_FOLDERS APPEND /*.cc)
  file(GLOB sources CONFIGURE_DEPENDS ${ARG_FOLDERS})
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE skilld_test_support ${ARG_LIBRARIES})
  target_precompile_headers(${name} REUSE_FROM skilld_test_support)
endfunction()

skilld_test(authoring_tests FOLDERS authoring schema LIBRARIES skilld_authoring nlohmann_json::nlohmann_json)
skilld_test(core_tests FOLDERS proto storage router registry LIBRARIES skilld_registry PkgConfig::RocksDB)

add_executable(parse_yaml bench/parse_yaml.cc)
target_link_libraries(parse_yaml PRIVATE yaml-cpp)

add_executable(bare_server bench/bare_server.cc)
target_link_libraries(bare_server PRIVATE skilld_server)

pkg_check_modules(Nghttp2 REQUIRED IMPORTED_TARGET libnghttp2)
add_executable(load bench/load.cc)
target_link_libraries(load PRIVATE PkgConfig::Nghttp2)

add_subdirectory(fuzz)
