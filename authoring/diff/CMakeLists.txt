find_path(DTL_INCLUDE_DIR dtl/dtl.hpp REQUIRED)

set(generated ${PROJECT_BINARY_DIR}/generated)
skilld_proto_library(skilld_diff_messages ${PROJECT_SOURCE_DIR} authoring/diff/diff.proto)

target_sources(skilld_authoring PRIVATE breaking.cc changes.cc narrowing.cc patch.cc shape.cc)
target_include_directories(skilld_authoring SYSTEM PRIVATE ${DTL_INCLUDE_DIR})
target_link_libraries(skilld_authoring PUBLIC skilld_diff_messages)

# dtl 1.20 has an ill-formed member that nothing calls, and Clang checks it anyway.
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  set_source_files_properties(patch.cc TARGET_DIRECTORY skilld_authoring PROPERTIES
    COMPILE_OPTIONS "-fdelayed-template-parsing;-w" SKIP_PRECOMPILE_HEADERS ON)
endif()
