#include "cli/upload.h"

#include "proto/limits.h"

namespace skilld::cli {
namespace {

constexpr size_t kChunkFramingBytes = 16;

}  // namespace

Upload::Upload(Session& session, v1::PublishRequest header)
    : session_(session), message_(std::move(header)) {}

Upload::~Upload() {
  if (stream_ == nullptr) return;
  context_->TryCancel();
  stream_->Finish();
}

void Upload::Add(const authoring::Package& package) {
  if (const size_t size = package.entry.ByteSizeLong(); size > 0) {
    v1::LibraryEntry& entry = *message_.add_entries() = package.entry;
    entry.set_package(package.location);
    message_bytes_ += size + package.location.size() + kChunkFramingBytes;
    if (message_bytes_ >= limits::kChunkBytes) Send();
  }
  for (const authoring::File& file : package.files) {
    std::string_view rest = file.content;
    do {
      const std::string_view bytes = rest.substr(0, limits::kChunkBytes - message_bytes_);
      rest.remove_prefix(bytes.size());
      AddChunk(package.location, file, bytes);
    } while (!rest.empty());
  }
}

void Upload::AddChunk(const std::string& location, const authoring::File& file,
                      std::string_view bytes) {
  v1::FileChunk& chunk = *message_.add_files();
  chunk.set_package(location);
  chunk.set_path(file.path);
  chunk.set_executable(file.executable);
  chunk.set_content(bytes.data(), bytes.size());
  message_bytes_ += location.size() + file.path.size() + bytes.size() + kChunkFramingBytes;
  if (message_bytes_ >= limits::kChunkBytes) Send();
}

void Upload::Send() {
  if (open_ && stream_ == nullptr) {
    const auto connection = session_.Connect();
    connected_ = connection.status();
    if (connection.ok()) {
      context_ = (*connection)->NewContext(session_.settings().transfer_timeout);
      stream_ = (*connection)->registry().Publish(context_.get());
    }
  }
  open_ = open_ && connected_.ok() && stream_->Write(message_);
  message_.Clear();
  message_bytes_ = 0;
}

absl::Status Upload::Finish(v1::PublishResponse& response) {
  message_.set_done(true);
  Send();
  RETURN_IF_ERROR(connected_);
  if (open_) stream_->WritesDone();
  for (v1::PublishResponse part; stream_->Read(&part);) response.MergeFrom(part);
  const grpc::Status status = stream_->Finish();
  stream_.reset();
  context_.reset();
  return session_.Explain(status);
}

}  // namespace skilld::cli
