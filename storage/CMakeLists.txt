skilld_library(storage
  SOURCES database.cc folder.cc recovery.cc store.cc view.cc
  PUBLIC skilld_proto
  PRIVATE PkgConfig::RocksDB)
