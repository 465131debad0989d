skilld_library(cli
  SOURCES
    apply_report.cc arguments.cc command.cc comparer.cc console.cc definition.cc diff_report.cc
    download.cc filter_flags.cc help.cc json.cc package_folder.cc parser.cc publish_report.cc
    rollout_flags.cc session.cc settings.cc status_report.cc table.cc text.cc token.cc
    traffic_report.cc tree_upload.cc upload.cc version_name.cc wording.cc write.cc
    lint_export.cc lint_report.cc commands/init.cc commands/lint.cc
    batch/line_reader.cc batch/reply_printer.cc batch/request_parser.cc batch/resolver.cc
    commands/apply.cc commands/diff.cc commands/history.cc commands/list.cc commands/publish.cc
    commands/pull.cc commands/purge.cc commands/resolve.cc commands/show.cc commands/status.cc
    commands/traffic.cc
  PUBLIC skilld_authoring skilld_client
  PRIVATE absl::cleanup absl::cord absl::time CLI11::CLI11 ICU::uc nlohmann_json::nlohmann_json)

add_executable(skillctl main.cc)
target_link_libraries(skillctl PRIVATE skilld_cli skilld_standard_streams)
target_compile_definitions(skillctl PRIVATE SKILLD_VERSION="${PROJECT_VERSION}")
