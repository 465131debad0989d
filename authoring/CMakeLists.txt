skilld_library(authoring
  SOURCES
    credentials.cc disk.cc examples.cc fields.cc findings.cc front_matter.cc json.cc left_out.cc
    lenient.cc load.cc node.cc paths.cc reader.cc schema_spellings.cc skill_files.cc text.cc
    tree.cc yaml.cc
  PUBLIC skilld_proto
  PRIVATE yaml-cpp PkgConfig::RE2 ICU::uc)
