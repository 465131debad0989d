#include "cli/batch/resolver.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <deque>

#include <absl/cleanup/cleanup.h>
#include <nlohmann/json.hpp>

#include "cli/batch/line_reader.h"
#include "cli/batch/reply_printer.h"
#include "cli/batch/request_parser.h"
#include "cli/text.h"
#include "cli/wording.h"
#include "proto/limits.h"

namespace skilld::cli {
namespace {

constexpr size_t kOutputBytes = 64 * limits::kKiB;

void FillGaps(const v1::ResolveRequest& defaults, v1::ResolveRequest& request) {
  if (request.namespace_().empty()) request.set_namespace_(defaults.namespace_());
  if (request.environment().empty()) request.set_environment(defaults.environment());
  if (request.user_id().empty()) request.set_user_id(defaults.user_id());
  if (request.session_id().empty()) request.set_session_id(defaults.session_id());
  if (request.skills().empty()) *request.mutable_skills() = defaults.skills();
  if (request.view() == v1::VIEW_UNSPECIFIED) request.set_view(defaults.view());
  if (!request.has_filter() && defaults.has_filter()) *request.mutable_filter() = defaults.filter();
}

class Resolver {
 public:
  Resolver(Session& session, const v1::ResolveRequest& defaults)
      : session_(session), defaults_(defaults) {}

  absl::Status Run(LineReader& reader) {
    while (!reader.at_end()) {
      ASSIGN_OR_RETURN(const auto lines, reader.Read());
      for (const LineReader::Line& line : lines) {
        Add(line);
        const bool full =
            waiting_.size() == limits::kBatchRequests || bytes_ >= limits::kChunkBytes;
        if (full) RETURN_IF_ERROR(AnswerWaiting());
      }
      // The writer may be waiting for these answers before it sends more.
      RETURN_IF_ERROR(AnswerWaiting());
    }
    if (failed_ == 0) return absl::OkStatus();
    return Error(Code::kInvalidArgument, "{} of {} failed", failed_, Count(answered_, "request"));
  }

 private:
  struct Waiting {
    size_t line_number;
    absl::Status parsed;  // If it is OK, the request is in `batch_`.
  };

  void Add(const LineReader::Line& line) {
    v1::ResolveRequest& request = *batch_.add_requests();
    absl::Status parsed = line.too_long
                              ? Error(Code::kInvalidArgument, "the line is longer than {}",
                                      Size(LineReader::kLongestLine))
                              : ParseRequest(line.text, request);
    if (parsed.ok()) {
      FillGaps(defaults_, request);
      bytes_ += request.ByteSizeLong();
    } else {
      batch_.mutable_requests()->RemoveLast();
    }
    waiting_.push_back({line.number, std::move(parsed)});
  }

  absl::Status AnswerWaiting() {
    AnswerUnparsed();
    while (!waiting_.empty()) {
      if (const absl::Status status = AnswerSome(); !status.ok()) {
        WriteOutput();
        return Error(status.code(), "stopped at line {}: {}", waiting_.front().line_number,
                     Message(status));
      }
    }
    bytes_ = 0;
    WriteOutput();
    RETURN_IF_ERROR(session_.console().Flush());
    return absl::OkStatus();
  }

  absl::Status AnswerSome() {
    RETURN_IF_ERROR(
        session_.Retry([&] { return session_.Call(&Router::BatchResolve, batch_, results_); }));
    const int count = results_.results_size();
    if (count == 0 || count > batch_.requests_size()) {
      return Error(Code::kInternal, "the server gave {} to {}", Count(count, "answer"),
                   Count(batch_.requests_size(), "request"));
    }
    for (auto& result : *results_.mutable_results()) {
      if (result.code() == 0) {
        RETURN_IF_ERROR(printer_.Append(*result.mutable_response(), output_));
        EndLine();
      } else {
        Fail({static_cast<Code>(result.code()), result.error()});
      }
      AnswerUnparsed();
    }
    if (count == batch_.requests_size()) {
      batch_.Clear();  // Keeps the requests' memory for the next batch.
    } else {
      batch_.mutable_requests()->DeleteSubrange(0, count);
    }
    return absl::OkStatus();
  }

  void AnswerUnparsed() {
    while (!waiting_.empty() && !waiting_.front().parsed.ok()) Fail(waiting_.front().parsed);
  }

  void Fail(const absl::Status& status) {
    const size_t number = waiting_.front().line_number;
    WriteOutput();
    session_.console().PrintError(fmt::format("line {}: {}", number, Message(status)));
    const nlohmann::ordered_json line = {{"error", ToUtf8(Message(status))},
                                         {"code", absl::StatusCodeToString(status.code())},
                                         {"line", number}};
    output_ += line.dump(/*indent=*/-1, ' ', /*ensure_ascii=*/true);
    ++failed_;
    EndLine();
  }

  void EndLine() {
    output_ += '\n';
    waiting_.pop_front();
    ++answered_;
    if (output_.size() >= kOutputBytes) WriteOutput();
  }

  void WriteOutput() {
    session_.console().Write(output_);
    output_.clear();
  }

  Session& session_;
  const v1::ResolveRequest& defaults_;
  std::deque<Waiting> waiting_;
  v1::BatchResolveRequest batch_;
  size_t bytes_ = 0;
  v1::BatchResolveResponse results_;
  ReplyPrinter printer_;
  std::string output_;
  size_t answered_ = 0;
  size_t failed_ = 0;
};

}  // namespace

absl::Status ResolveLines(Session& session, const std::string& path,
                          const v1::ResolveRequest& defaults) {
  const bool standard = path == "-";
  const int descriptor = standard ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY);
  if (descriptor < 0)
    return Error(Code::kNotFound, "cannot read {}: {}", path, std::strerror(errno));
  const absl::Cleanup close_input = [descriptor] { close(descriptor); };
  // Says that there is no token before someone types a request.
  RETURN_IF_ERROR(session.Connect().status());
  LineReader reader(descriptor, standard ? "standard input" : path);
  return Resolver(session, defaults).Run(reader);
}

}  // namespace skilld::cli
