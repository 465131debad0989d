#include "cli/publish_report.h"

#include "cli/table.h"
#include "cli/wording.h"
#include "cli/write.h"

namespace skilld::cli {
namespace {

using Package = v1::PublishResponse::Package;

constexpr size_t kPackagesShown = 20;
constexpr int kWarningsShown = 10;

bool IsCreated(const Package* package) { return package->outcome() == Package::OUTCOME_CREATED; }

bool IsChanged(const Package* package) { return IsCreated(package) || package->released(); }

Table::Cell Result(const Package& package) {
  std::string words = IsCreated(&package) ? "new" : "unchanged";
  if (package.outcome() == Package::OUTCOME_SAME_BUT_LINE_ENDS) words += " but for line ends";
  if (package.released()) words += ", released";
  return {words, IsChanged(&package) ? Tone::kGood : Tone::kFaint};
}

// A long list shows only changes, and only the first of those.
void PrintPackages(Console& console, const std::vector<const Package*>& accepted) {
  const bool all = accepted.size() <= kPackagesShown;
  Table table({"NAME", "VERSION", "RESULT", "FROM"});
  size_t shown = 0;
  for (const Package* package : accepted) {
    if (shown == kPackagesShown || !(all || IsChanged(package))) continue;
    table.Add({{package->name()}, {package->version()}, Result(*package), {package->package()}});
    ++shown;
  }
  if (shown > 0) table.Print(console);
  if (all) return;
  const auto created = std::ranges::count_if(accepted, IsCreated);
  console.Print(fmt::format("{} in all: {} new, {} unchanged, {} released. -o json lists each.",
                            Count(accepted.size(), "package"), created,
                            std::ssize(accepted) - created,
                            std::ranges::count_if(accepted, &Package::released)));
}

void PrintNextSteps(Session& session, const std::vector<const Package*>& accepted) {
  std::vector<const Package*> waiting;
  std::ranges::copy_if(accepted, std::back_inserter(waiting), [](const Package* package) {
    return IsCreated(package) && !package->released();
  });
  if (waiting.empty()) return;
  const bool one = waiting.size() == 1;
  const std::string version =
      one ? waiting[0]->name() + "@" + waiting[0]->version() : "NAME@VERSION";
  session.console().Print(one ? "No caller gets it yet." : "No caller gets the new versions yet.");
  Fields steps(2);
  steps.Add("start a canary:", session.Suggest("rollout", version));
  steps.Add("or serve everyone:",
            one ? session.Suggest("release", version) : "publish again with --release");
  steps.Print(session.console());
}

Headline Sum(const v1::PublishResponse& response, const std::vector<const Package*>& accepted,
             bool dry_run) {
  const auto created = std::ranges::count_if(accepted, IsCreated);
  const auto released = std::ranges::count_if(accepted, &Package::released);
  std::string done = "Published " + Count(created, "version");
  std::string would = "publish " + Count(created, "version");
  if (created == 0) {
    done = "Released " + Count(released, "version");
    would = "release " + Count(released, "version");
  } else if (released > 0) {
    done += fmt::format(" and released {}", released);
    would += fmt::format(" and release {}", released);
  }
  return {done,
          would,
          response.namespace_(),
          response.environment(),
          response.revision(),
          response.changed(),
          dry_run};
}

}  // namespace

void PrintPublished(Session& session, const v1::PublishResponse& response, bool dry_run) {
  std::vector<const Package*> accepted;
  for (const Package& package : response.packages()) {
    if (!IsRefused(package)) accepted.push_back(&package);
  }
  if (accepted.empty()) return;
  PrintPackages(session.console(), accepted);
  Sum(response, accepted, dry_run).Print(session.console());
  // With --release, what is not served is so because its library turns it off.
  if (!dry_run && response.environment().empty()) PrintNextSteps(session, accepted);
}

void PrintPublishWarnings(Console& console, const v1::PublishResponse& response) {
  int count = 0;
  for (const Package& package : response.packages()) {
    for (const std::string& warning : package.warnings()) {
      if (++count <= kWarningsShown) console.PrintWarning(warning);
    }
  }
  if (count <= kWarningsShown) return;
  console.PrintWarning(
      fmt::format("and {} more; -o json lists every warning", count - kWarningsShown));
}

int PrintRefusals(Console& console, const v1::PublishResponse& response) {
  int count = 0;
  for (const Package& package : response.packages()) {
    if (!IsRefused(package)) continue;
    console.PrintError(package.error());
    ++count;
  }
  return count;
}

}  // namespace skilld::cli
