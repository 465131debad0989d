skilld_library(storage
  SOURCES database.cc folder.cc prefilled_log.cc recovery.cc store.cc view.cc
  PUBLIC skilld_proto
  PRIVATE PkgConfig::RocksDB)
