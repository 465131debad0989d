skilld_library(cli
  SOURCES
    arguments.cc command.cc console.cc definition.cc help.cc json.cc package_folder.cc parser.cc
    publish_report.cc session.cc settings.cc status_report.cc table.cc text.cc token.cc
    traffic_report.cc upload.cc version_name.cc wording.cc write.cc
    lint_export.cc lint_report.cc commands/init.cc commands/lint.cc
    batch/line_reader.cc batch/reply_printer.cc batch/request_parser.cc batch/resolver.cc
    commands/history.cc commands/list.cc commands/publish.cc commands/pull.cc commands/resolve.cc
    commands/show.cc commands/status.cc commands/traffic.cc
  PUBLIC skilld_authoring skilld_client
  PRIVATE absl::cleanup absl::cord absl::time CLI11::CLI11 ICU::uc nlohmann_json::nlohmann_json)

add_executable(skillctl main.cc)
target_link_libraries(skillctl PRIVATE skilld_cli)
target_compile_definitions(skillctl PRIVATE SKILLD_VERSION="${PROJECT_VERSION}")
