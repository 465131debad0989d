skilld_library(server
  SOURCES call.cc calls.cc data_folder.cc dispatcher.cc lane.cc log.cc publish_call.cc serve.cc
          grpc/health.cc grpc/queue.cc grpc/reflection.cc grpc/server.cc grpc/transport.cc
          grpc/unary.cc
  PUBLIC skilld_registry skilld_client skilld_grpc_messages gRPC::grpc++
  PRIVATE OpenSSL::Crypto spdlog::spdlog nlohmann_json::nlohmann_json)

add_executable(skilld main.cc)
target_link_libraries(skilld PRIVATE skilld_server skilld_standard_streams CLI11::CLI11)
target_compile_definitions(skilld PRIVATE SKILLD_VERSION="${PROJECT_VERSION}")
