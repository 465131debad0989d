find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Protobuf MODULE REQUIRED)
find_package(absl CONFIG REQUIRED)
find_package(gRPC CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(yaml-cpp CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
pkg_check_modules(RocksDB REQUIRED IMPORTED_TARGET rocksdb)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(XXHash REQUIRED IMPORTED_TARGET libxxhash)
find_path(GRPC_PROTO_DIR grpc/health/v1/health.proto PATHS /usr/share/grpc-proto REQUIRED)

if(SKILLD_STATIC)
  # Calls between sixty shared libraries cost Resolve a seventh of its rate, and loading them is
  # most of a short skillctl command. Their archives refer to each other in any order, which mold
  # allows.
  get_directory_property(imported IMPORTED_TARGETS)
  list(FILTER imported INCLUDE REGEX "^(absl::|gRPC::|protobuf::libprotobuf$|yaml-cpp)")
  foreach(target IN LISTS imported)
    get_target_property(type ${target} TYPE)
    if(type MATCHES "^(SHARED|UNKNOWN)_LIBRARY$")
      get_target_property(shared ${target} LOCATION)
      string(REGEX REPLACE "\\.so[.0-9]*$" ".a" archive ${shared})
      set_target_properties(${target} PROPERTIES
        IMPORTED_LOCATION ${archive} IMPORTED_LOCATION_NONE ${archive}
        IMPORTED_LOCATION_RELEASE ${archive})
    endif()
  endforeach()
  set_property(TARGET PkgConfig::RocksDB PROPERTY INTERFACE_LINK_LIBRARIES
               librocksdb.a snappy lz4 zstd bz2 z gflags)
  find_library(JEMALLOC libjemalloc_pic.a REQUIRED)
  link_libraries(-Wl,--undefined=malloc ${JEMALLOC})
  add_link_options(-Wl,--as-needed,--gc-sections)
endif()
