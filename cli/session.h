#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include <absl/status/statusor.h>

#include "cli/console.h"
#include "cli/settings.h"
#include "client/connection.h"

namespace skilld::cli {

template <typename Stub, typename Request, typename Response>
using Method = grpc::Status (Stub::*)(grpc::ClientContext*, const Request&, Response*);

using Registry = v1::Registry::Stub;
using Router = v1::Router::Stub;

// What a command works with: the settings, the console and the server. The token is looked for at
// the first call, so a command that makes none needs none.
class Session {
 public:
  Session(Settings settings, Console& console)
      : settings_(std::move(settings)), console_(console) {}

  const Settings& settings() const { return settings_; }
  Console& console() const { return console_; }

  // A request addressed to the user's namespace and, if it takes one, environment.
  template <typename Request>
  Request NewRequest() const {
    Request request;
    request.set_namespace_(settings_.namespace_name);
    if constexpr (requires { request.environment(); })
      request.set_environment(settings_.environment);
    return request;
  }

  template <typename Stub, typename Request, typename Response>
  absl::Status Call(Method<Stub, Request, Response> method, const Request& request,
                    Response& response) {
    ASSIGN_OR_RETURN(const client::Connection* connection, Connect());
    const auto context = connection->NewContext(settings_.call_timeout);
    if constexpr (std::is_same_v<Stub, Router>) {
      return Explain((connection->router().*method)(context.get(), request, &response));
    } else {
      return Explain((connection->registry().*method)(context.get(), request, &response));
    }
  }

  // Calls a list method until its last page, or until `wants_more` says no, and joins the pages.
  // The revision and etag are the first page's, so the etag never vouches for a change unseen.
  template <typename Request, typename Response>
  absl::StatusOr<Response> List(
      Method<Registry, Request, Response> method, Request request,
      std::type_identity_t<bool (*)(const Response&)> wants_more = nullptr) {
    if (request.page_size() == 0) request.set_page_size(kLargestPage);
    Response all;
    RETURN_IF_ERROR(Call(method, request, all));
    while (!all.next_page_token().empty() && (wants_more == nullptr || wants_more(all))) {
      request.set_page_token(std::exchange(*all.mutable_next_page_token(), ""));
      Response page;
      RETURN_IF_ERROR(Call(method, request, page));
      page.clear_revision();
      page.clear_etag();
      all.MergeFrom(page);
    }
    return all;
  }

  // For streaming calls, which pass their final status to Explain.
  absl::StatusOr<const client::Connection*> Connect();

  // Adds what to do about a failure that the server had no chance to word.
  absl::Status Explain(const grpc::Status& status);

  // Repeats `attempt` for about two seconds while it is UNAVAILABLE.
  absl::Status Retry(const std::function<absl::Status()>& attempt);

  // Whether any call may have got as far as a server.
  bool reached_server() const { return reached_server_; }

  // "namespace default, environment production".
  std::string Place() const;

  // A command line to paste, which acts on the same server, namespace and environment.
  std::string Suggest(std::string_view command, std::string_view operand = "",
                      std::string_view flags = "") const;

 private:
  static constexpr int kLargestPage = 1000;

  Settings settings_;
  Console& console_;
  std::optional<client::Connection> connection_;
  std::string token_source_;
  bool reached_server_ = false;
};

}  // namespace skilld::cli
