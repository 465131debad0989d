skilld_library(authoring
  SOURCES
    arguments.cc case_table.cc cases.cc changelog.cc companions.cc credentials.cc csv.cc
    declarations.cc dependencies.cc examples.cc field_map.cc fields.cc file_names.cc findings.cc
    front_matter.cc guidance.cc json.cc json_parser.cc left_out.cc lenient.cc library_entry.cc
    likeness.cc node.cc paths.cc reader.cc schema_spellings.cc skill_files.cc source.cc starter.cc
    steps.cc text.cc tree.cc yaml.cc
    lint/checks.cc lint/config.cc lint/examples.cc lint/links.cc lint/lint.cc lint/lookalikes.cc
    lint/rules.cc lint/schemas.cc lint/steps.cc lint/wording.cc lint/words.cc
    sources/archive.cc sources/disk.cc sources/library.cc sources/load.cc sources/manifest.cc
    sources/memory_volume.cc sources/skill_file.cc sources/volume.cc sources/walk.cc
  PUBLIC skilld_proto skilld_router skilld_schema
  PRIVATE
    absl::cleanup absl::cord ICU::uc nlohmann_json::nlohmann_json
    PkgConfig::RE2 yaml-cpp ${FORMAT_LIBRARIES})

add_subdirectory(diff)
