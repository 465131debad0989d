skilld_library(client
  SOURCES connection.cc endpoint.cc
  PUBLIC skilld_proto skilld_stubs
  PRIVATE PkgConfig::RE2)
add_library(skilld_standard_streams OBJECT standard_streams.cc)
