#include "server/publish_call.h"

#include <atomic>
#include <memory>
#include <semaphore>
#include <utility>

#include "proto/limits.h"

namespace skilld::server {
namespace {

constexpr size_t kAllUploadsBytes = 2 * limits::kPublishBytes;

// What all uploads share.
struct Budget {
  std::atomic<size_t> bytes = 0;
  // The YAML parser can take 250 MB for a 1 MiB file before refusing it, and an upload
  // runs up to four.
  std::counting_semaphore<> readers{2};
};

// One upload's part of the memory that all uploads hold.
class Share {
 public:
  explicit Share(std::atomic<size_t>& total) : total_(total) {}
  Share(const Share&) = delete;
  Share& operator=(const Share&) = delete;
  ~Share() { total_ -= bytes_; }

  absl::Status GrowTo(size_t bytes) {
    const size_t total = total_ += bytes - std::exchange(bytes_, bytes);
    if (total <= kAllUploadsBytes) return absl::OkStatus();
    return Error(Code::kUnavailable, "the server is busy with other large publishes; retry");
  }

 private:
  std::atomic<size_t>& total_;
  size_t bytes_ = 0;
};

absl::Status Receive(Stream& stream, Budget& budget, Share& share, registry::Upload& upload) {
  while (!upload.done()) {
    v1::PublishRequest request;
    ASSIGN_OR_RETURN(const bool more, stream.Read(request));
    if (!more) {
      return Error(Code::kInvalidArgument,
                   "nothing was published: the upload ended before a message with `done`");
    }
    budget.readers.acquire();
    const absl::Status added = upload.Add(std::move(request));
    budget.readers.release();
    RETURN_IF_ERROR(added);
    RETURN_IF_ERROR(share.GrowTo(upload.bytes()));
  }
  return absl::OkStatus();
}

void Send(Stream& stream, v1::PublishResponse reply) {
  auto packages = std::move(*reply.mutable_packages());
  reply.clear_packages();
  size_t bytes = 0;
  for (int i = 0; i < packages.size(); ++i) {
    bytes += packages[i].ByteSizeLong();
    *reply.add_packages() = std::move(packages[i]);
    if (bytes < limits::kChunkBytes && i + 1 < packages.size()) continue;
    if (!stream.Write(reply)) return;
    reply.clear_packages();
    bytes = 0;
  }
}

}  // namespace

Call PublishCall(registry::Registry& registry) {
  const auto stream = [&registry, budget = std::make_shared<Budget>()](
                          const Caller& caller, Stream& messages) -> absl::Status {
    Share share(budget->bytes);
    registry::Upload upload;
    RETURN_IF_ERROR(Receive(messages, *budget, share, upload));
    v1::PublishResponse reply;
    absl::Status status = registry.Publish(caller, std::move(upload), reply);
    Send(messages, std::move(reply));
    return status;
  };
  return {.method = MethodNamed("skilld.v1.Registry.Publish"), .stream = stream};
}

}  // namespace skilld::server
