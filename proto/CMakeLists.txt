set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
add_custom_target(skilld_generated)

# Compiles the .proto files under `root` into the library `name`; with STUBS, their client stubs.
function(skilld_proto_library name root)
  cmake_parse_arguments(ARG "STUBS" "" "" ${ARGN})
  set(protos ${ARG_UNPARSED_ARGUMENTS})
  list(TRANSFORM protos PREPEND ${root}/ OUTPUT_VARIABLE inputs)
  if(ARG_STUBS)
    set(suffix grpc.pb)
    set(output --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin> --grpc_out=${generated})
  else()
    set(suffix pb)
    set(output --cpp_out=${generated})
  endif()
  list(TRANSFORM protos REPLACE "(.*)proto$" "${generated}/\\1${suffix}.cc" OUTPUT_VARIABLE sources)
  list(TRANSFORM protos REPLACE "(.*)proto$" "${generated}/\\1${suffix}.h" OUTPUT_VARIABLE headers)
  add_custom_command(OUTPUT ${sources} ${headers}
                     COMMAND protobuf::protoc -I ${root} ${output} ${inputs}
                     DEPENDS ${inputs})
  add_custom_target(${name}_sources DEPENDS ${sources} ${headers})
  add_dependencies(skilld_generated ${name}_sources)
  add_library(${name} STATIC ${sources})
  add_dependencies(${name} ${name}_sources)
  target_include_directories(${name} SYSTEM PUBLIC ${generated})
  target_link_libraries(${name} PUBLIC protobuf::libprotobuf)
  target_compile_options(${name} PRIVATE -w)
endfunction()

skilld_proto_library(skilld_messages ${CMAKE_CURRENT_SOURCE_DIR}
  skilld/v1/skill.proto skilld/v1/rollout.proto skilld/v1/registry.proto skilld/v1/router.proto
  skilld/store/records.proto)

skilld_proto_library(skilld_stubs ${CMAKE_CURRENT_SOURCE_DIR} STUBS
  skilld/v1/registry.proto skilld/v1/router.proto)
target_link_libraries(skilld_stubs PUBLIC skilld_messages gRPC::grpc++)

skilld_proto_library(skilld_grpc_messages ${GRPC_PROTO_DIR}
  grpc/health/v1/health.proto grpc/reflection/v1/reflection.proto
  grpc/reflection/v1alpha/reflection.proto)

# What nearly every file includes, parsed once.
file(CONFIGURE OUTPUT ${generated}/precompiled.cc CONTENT "")
add_library(skilld_precompiled OBJECT ${generated}/precompiled.cc)
target_link_libraries(skilld_precompiled PRIVATE skilld_messages absl::statusor fmt::fmt)
target_precompile_headers(skilld_precompiled PRIVATE
  <algorithm> <filesystem> <functional> <map> <memory> <optional> <span> <string> <vector>
  <absl/status/statusor.h> <absl/container/flat_hash_map.h> <fmt/format.h>
  <skilld/v1/registry.pb.h> <skilld/v1/router.pb.h> <skilld/store/records.pb.h>)

skilld_library(proto
  SOURCES digest.cc names.cc semver.cc version_range.cc
  PUBLIC skilld_messages absl::statusor absl::strings absl::flat_hash_map absl::flat_hash_set fmt::fmt
  PRIVATE OpenSSL::Crypto PkgConfig::RE2)
