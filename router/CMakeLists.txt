skilld_library(router
  SOURCES bucket.cc cycles.cc encode.cc labels.cc resolve.cc routes.cc served_version.cc snapshot.cc
  PUBLIC skilld_proto
  PRIVATE PkgConfig::XXHash)
