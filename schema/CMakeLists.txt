skilld_library(schema
  SOURCES check.cc compile.cc schema.cc
  PUBLIC skilld_proto nlohmann_json::nlohmann_json
  PRIVATE PkgConfig::RE2)
