skilld_library(router
  SOURCES bucket.cc encode.cc resolve.cc routes.cc served_version.cc snapshot.cc
  PUBLIC skilld_proto
  PRIVATE PkgConfig::XXHash)
