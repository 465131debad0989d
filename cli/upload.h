#pragma once

#include <memory>
#include <string_view>

#include <absl/status/status.h>

#include "authoring/package.h"
#include "cli/session.h"
#include "skilld/v1/registry.pb.h"

namespace skilld::cli {

// One Publish call. It connects when the first message is full. Destroying it before Finish cancels
// the call, and the server stores nothing.
class Upload {
 public:
  // `header` has the request's fields other than `files`, `entries` and `done`.
  Upload(Session& session, v1::PublishRequest header);
  ~Upload();

  // False once the call has ended early; Finish says why.
  bool is_open() const { return open_; }

  void Add(const authoring::Package& package);

  // Asks the server to publish what was added. `response` may hold results even on a failure.
  absl::Status Finish(v1::PublishResponse& response);

 private:
  void AddChunk(const std::string& location, const authoring::File& file, std::string_view bytes);
  void Send();

  Session& session_;
  v1::PublishRequest message_;
  size_t message_bytes_ = 0;
  bool open_ = true;
  absl::Status connected_;
  std::unique_ptr<grpc::ClientContext> context_;
  std::unique_ptr<grpc::ClientReaderWriter<v1::PublishRequest, v1::PublishResponse>> stream_;
};

}  // namespace skilld::cli
