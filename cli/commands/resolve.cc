#include <absl/strings/ascii.h>

#include "cli/batch/resolver.h"
#include "cli/commands/commands.h"
#include "cli/definition.h"
#include "cli/filter_flags.h"
#include "cli/json.h"
#include "cli/text.h"
#include "cli/wording.h"

namespace skilld::cli {
namespace {

constexpr Flag kUserFlag{"--user", "ID", "The user that the agent serves", "", "", true};
constexpr Flag kSessionFlag{"--session", "ID", "The agent's session", "", "", true};
constexpr Flag kViewFlag{"--view", "VIEW", "summary, definition or full"};
constexpr Flag kRequestsFlag{"--requests", "FILE",
                             "Answer a JSON request on each line; - is standard input"};

absl::StatusOr<v1::ResolveRequest> ReadRequest(const Session& session, const Arguments& arguments) {
  auto request = session.NewRequest<v1::ResolveRequest>();
  request.set_user_id(arguments.Value(kUserFlag));
  request.set_session_id(arguments.Value(kSessionFlag));
  request.mutable_skills()->Add(arguments.operands.begin(), arguments.operands.end());
  RETURN_IF_ERROR(ReadFilterFlags(arguments, request));
  if (!arguments.Has(kViewFlag)) return request;
  v1::View view{};
  v1::View_Parse("VIEW_" + absl::AsciiStrToUpper(arguments.Value(kViewFlag)), &view);
  if (view == v1::VIEW_UNSPECIFIED) return UsageError("--view takes summary, definition or full");
  request.set_view(view);
  return request;
}

Table::Cell Reason(const v1::Skill& skill) {
  std::string words = skill.reason() == v1::Skill::REASON_NO_KEY
                          ? "stable (no id to route by)"
                          : EnumWords(v1::Skill::Reason_Name(skill.reason()));
  if (!skill.required_by().empty()) words += ", required by " + skill.required_by();
  return {words, skill.reason() == v1::Skill::REASON_CANDIDATE ? Tone::kNotice : Tone::kPlain};
}

std::string WhyOmitted(const Session& session, const v1::Omitted& omitted) {
  const std::string status = session.Suggest("status", omitted.name());
  switch (omitted.reason()) {
    case v1::Omitted::REASON_BLOCKED:
      return "a skill that it needs was disabled or rolled back\n  see which: " + status;
    case v1::Omitted::REASON_REPLACED:
      return "it has been renamed\n  its new name: " + status;
    case v1::Omitted::REASON_FILTERED:
      return "it does not match the filter";
    default:
      return EnumWords(v1::Omitted::Reason_Name(omitted.reason()));
  }
}

void PrintSummaries(Console& console, const v1::ResolveResponse& response) {
  Table table({"NAME", "VERSION", "REASON", "DESCRIPTION"});
  for (const v1::Skill& skill : response.skills()) {
    table.Add({{skill.name()}, {skill.version()}, Reason(skill), {Excerpt(skill.description())}});
  }
  table.Print(console);
}

void PrintDefinitions(Console& console, const v1::ResolveResponse& response) {
  for (const v1::Skill& skill : response.skills()) {
    if (&skill != &response.skills(0)) console.Print();
    console.Print(fmt::format("{} {}", skill.name(), skill.version()), Tone::kStrong);
    Fields fields;
    AddDefinition(skill, fields);
    fields.Print(console);
    PrintInstructions(console, skill);
  }
}

void PrintText(Session& session, v1::View view, const v1::ResolveResponse& response) {
  Console& console = session.console();
  if (response.skills().empty()) {
    console.Print(fmt::format("This caller gets no skills in {}", session.Place()));
    console.Print("  what is published: " + session.Suggest("list"));
  } else if (view == v1::VIEW_SUMMARY) {
    PrintSummaries(console, response);
  } else {
    PrintDefinitions(console, response);
  }
  for (const v1::Omitted& omitted : response.omitted()) {
    console.PrintWarning(fmt::format("{} is not served: {}", EscapeLine(omitted.name()),
                                     WhyOmitted(session, omitted)));
  }
}

absl::Status Resolve(Session& session, const Arguments& arguments) {
  ASSIGN_OR_RETURN(auto request, ReadRequest(session, arguments));
  if (arguments.Has(kRequestsFlag)) {
    return ResolveLines(session, arguments.Value(kRequestsFlag), request);
  }
  const bool json = session.settings().json;
  if (!json && !arguments.Has(kViewFlag)) request.set_view(v1::VIEW_SUMMARY);
  v1::ResolveResponse response;
  RETURN_IF_ERROR(session.Call(&Router::Resolve, request, response));
  if (json) return PrintJson(session.console(), response, Defaults::kOmit);
  PrintText(session, request.view(), response);
  return absl::OkStatus();
}

}  // namespace

Command ResolveCommand() {
  return {
      .name = "resolve",
      .operands = {"[NAME...]", 0, Command::kMany},
      .summary = "Show which versions a user or session gets",
      .details =
          "With no names, resolves every skill. The default view is summary for text and\n"
          "definition for JSON. With --requests, the output is a line of JSON for each\n"
          "request, and the names and flags fill what a request leaves empty.",
      .examples = {"resolve --user u-1842", "resolve send-email --user u-1842 --view full -o json",
                   "resolve --group billing --kind tool",
                   "resolve --requests users.jsonl --view summary"},
      .flags = {kUserFlag, kSessionFlag, kViewFlag, kGroupFlag, kTagFlag, kKindFlag, kRequestsFlag},
      .run = Resolve,
  };
}

}  // namespace skilld::cli
