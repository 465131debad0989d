#include "router/encode.h"

#include <array>

#include <google/protobuf/io/coded_stream.h>

#include "proto/limits.h"
#include "proto/status.h"

namespace skilld::router {
namespace {

using google::protobuf::io::CodedOutputStream;

// Leaves room for the framing around a reply in a batch.
constexpr size_t kMaxReplyBytes = limits::kMessageBytes - 64;
// A tag below 16 and a value below 128.
constexpr size_t kEnumFieldBytes = 2;

void AppendTagged(uint32_t tag, uint64_t value, std::string& out) {
  std::array<uint8_t, 11> buffer{static_cast<uint8_t>(tag)};
  const uint8_t* end = CodedOutputStream::WriteVarint64ToArray(value, &buffer[1]);
  out.append(reinterpret_cast<const char*>(buffer.data()), end - buffer.data());
}

void AppendNumber(uint32_t field, uint64_t value, std::string& out) {
  AppendTagged(field << 3U, value, out);
}

// Starts a text or message field of `size` bytes.
void AppendHeader(uint32_t field, size_t size, std::string& out) {
  AppendTagged(field << 3U | 2U, size, out);
}

size_t FieldSize(size_t size) { return 1 + CodedOutputStream::VarintSize64(size) + size; }

size_t SkillSize(const Resolution::Served& served, v1::View view) {
  return served.version->Bytes(view).size() + kEnumFieldBytes +
         (served.required_by == nullptr ? 0 : FieldSize(served.required_by->name.size()));
}

size_t OmittedSize(const Resolution::Omitted& omitted) {
  return FieldSize(omitted.name.size()) + kEnumFieldBytes;
}

// A resolution that is known to fit one message.
struct Reply {
  Resolution resolution;
  size_t size;
};

absl::StatusOr<Reply> PlanReply(const Snapshot& snapshot, const v1::ResolveRequest& request) {
  ASSIGN_OR_RETURN(Resolution resolution, Resolve(snapshot, request));
  size_t size = 1 + CodedOutputStream::VarintSize64(resolution.revision);
  for (const auto& served : resolution.skills)
    size += FieldSize(SkillSize(served, resolution.view));
  for (const auto& omitted : resolution.omitted) size += FieldSize(OmittedSize(omitted));
  if (size > kMaxReplyBytes) {
    return Error(Code::kOutOfRange,
                 "the reply for {} skills would be {} KiB, and a message holds {} KiB\n"
                 "  name the skills that you need{}",
                 resolution.skills.size(), size / limits::kKiB,
                 limits::kMessageBytes / limits::kKiB,
                 resolution.view == v1::VIEW_SUMMARY ? "" : ", or ask for a smaller view");
  }
  return Reply{std::move(resolution), size};
}

void AppendReply(const Resolution& resolution, std::string& out) {
  AppendNumber(v1::ResolveResponse::kRevisionFieldNumber, resolution.revision, out);
  for (const Resolution::Served& served : resolution.skills) {
    AppendHeader(v1::ResolveResponse::kSkillsFieldNumber, SkillSize(served, resolution.view), out);
    out.append(served.version->Bytes(resolution.view));
    AppendNumber(v1::Skill::kReasonFieldNumber, served.reason, out);
    if (served.required_by != nullptr) {
      AppendHeader(v1::Skill::kRequiredByFieldNumber, served.required_by->name.size(), out);
      out.append(served.required_by->name);
    }
  }
  for (const Resolution::Omitted& omitted : resolution.omitted) {
    AppendHeader(v1::ResolveResponse::kOmittedFieldNumber, OmittedSize(omitted), out);
    AppendHeader(v1::Omitted::kNameFieldNumber, omitted.name.size(), out);
    out.append(omitted.name);
    AppendNumber(v1::Omitted::kReasonFieldNumber, omitted.reason, out);
  }
}

void AppendResult(const absl::StatusOr<Reply>& reply, std::string& out) {
  using Batch = v1::BatchResolveResponse;
  if (reply.ok()) {
    AppendHeader(Batch::kResultsFieldNumber, FieldSize(reply->size), out);
    AppendHeader(Batch::Result::kResponseFieldNumber, reply->size, out);
    AppendReply(reply->resolution, out);
    return;
  }
  Batch::Result failure;
  failure.set_code(reply.status().raw_code());
  failure.set_error(Message(reply.status()));
  AppendHeader(Batch::kResultsFieldNumber, failure.ByteSizeLong(), out);
  failure.AppendToString(&out);
}

}  // namespace

absl::StatusOr<std::string> EncodeResolve(const Snapshot& snapshot,
                                          const v1::ResolveRequest& request) {
  ASSIGN_OR_RETURN(const Reply reply, PlanReply(snapshot, request));
  std::string out;
  out.reserve(reply.size);
  AppendReply(reply.resolution, out);
  return out;
}

absl::StatusOr<std::string> EncodeBatchResolve(const Snapshot& snapshot,
                                               const v1::BatchResolveRequest& batch) {
  if (std::cmp_greater(batch.requests().size(), limits::kBatchRequests)) {
    return Error(Code::kInvalidArgument, "the batch has {} requests, and the limit is {}",
                 batch.requests().size(), limits::kBatchRequests);
  }
  // A batch runs on the thread that serves other agents, so it stops at a chunk's worth of work.
  // A request that is too large to answer has done that much.
  std::string out;
  for (const v1::ResolveRequest& request : batch.requests()) {
    const absl::StatusOr<Reply> reply = PlanReply(snapshot, request);
    if (!out.empty() && out.size() + (reply.ok() ? reply->size : 0) > limits::kChunkBytes) break;
    AppendResult(reply, out);
    if (absl::IsOutOfRange(reply.status())) break;
  }
  return out;
}

}  // namespace skilld::router
