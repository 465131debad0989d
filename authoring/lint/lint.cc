#include "authoring/lint/lint.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <tuple>
#include <utility>

#include "authoring/file_names.h"
#include "authoring/likeness.h"
#include "authoring/lint/checks.h"
#include "authoring/lint/config.h"
#include "authoring/lint/links.h"
#include "authoring/reader.h"
#include "authoring/sources/disk.h"
#include "authoring/tree.h"

namespace skilld::authoring::lint {
namespace {

class Linter {
 public:
  explicit Linter(std::span<const std::string> paths) : paths_(paths), tree_(FindPackages(paths)) {}

  Report Run(const std::function<void(size_t, size_t)>& progress) && {
    for (const absl::Status& problem : tree_.problems) issues_.AddRefusal(problem);
    for (const Finding& warning : tree_.warnings) issues_.AddFinding(Rule::kLooseFile, warning);
    for (size_t i = 0; i < tree_.packages.size(); ++i) {
      if (progress) progress(i, tree_.packages.size());
      Warnings warnings;
      CheckPackage(tree_.packages[i], warnings);
      for (const Finding& warning : std::move(warnings).Findings(tree_.packages[i].location)) {
        issues_.AddFinding(Rule::kLooseFile, warning);
      }
    }
    for (const LibraryPtr& library : tree_.libraries) {
      for (const Case& each : library->cases) links_.AddCase(each.test, each.origin);
    }
    CheckLinks();
    return {tree_.packages.size(), Configured()};
  }

 private:
  void CheckPackage(const PackageSource& source, Warnings& warnings) {
    absl::StatusOr<Package> package = LoadPackage(source, warnings);
    if (!package.ok()) {
      links_.AddName(std::string(Stem(source.location)));
      return issues_.AddRefusal(package.status());
    }
    const absl::StatusOr<Definition> definition = InspectPackage(*package, warnings);
    if (!definition.ok()) {
      // Or its error would be followed by one in each skill that names it.
      links_.AddName(LikelyName(*package));
      return issues_.AddRefusal(definition.status());
    }
    CheckWording(*definition, issues_);
    CheckSteps(*definition, CheckSchemas(*definition, source.library.get(), issues_), issues_);
    links_.AddSkill(*definition, issues_);
  }

  // The folders that a manifest or a config shows to be libraries around the paths.
  std::vector<std::string> LibrariesAround() {
    std::set<std::string> folders;
    for (const std::string& path : paths_) {
      if (const Config* config = configs_.For(path)) folders.insert(config->folder);
    }
    for (const PackageSource& source : tree_.packages) {
      if (source.library && source.library->folder.volume == Disk())
        folders.insert(source.library->folder.path);
    }
    return {folders.begin(), folders.end()};
  }

  // An author who lints one skill should not be told that its neighbours are missing.
  void CheckLinks() {
    const std::vector<std::string> around = LibrariesAround();
    if (links_.NamesOtherSkills()) {
      std::set<std::string> checked;
      for (const PackageSource& source : tree_.packages) checked.insert(source.site.path);
      for (const PackageSource& source : FindPackages(around).packages) {
        if (checked.contains(source.site.path)) continue;
        Warnings unshown;
        const absl::StatusOr<Package> package = LoadPackage(source, unshown);
        if (package.ok()) links_.AddName(LikelyName(*package));
      }
    }
    const bool only_single_skills = std::ranges::all_of(tree_.packages, &PackageSource::named);
    links_.Check(!around.empty() || !only_single_skills, issues_);
  }

  std::vector<Issue> Configured() {
    std::vector<Issue> issues = std::move(issues_).Take();
    std::string file;
    const Config* config = nullptr;
    for (Issue& issue : issues) {
      if (issue.file != file) config = configs_.For(file = issue.file);
      if (config == nullptr) continue;
      const auto set = config->severities.find(issue.rule);
      if (set != config->severities.end()) issue.severity = set->second;
    }
    std::erase_if(issues, [](const Issue& issue) { return issue.severity == Severity::kOff; });
    std::ranges::move(std::move(configs_).TakeIssues(), std::back_inserter(issues));
    std::ranges::stable_sort(issues, {},
                             [](const Issue& issue) { return std::tie(issue.file, issue.line); });
    return issues;
  }

  std::span<const std::string> paths_;
  const Tree tree_;
  Configs configs_;
  Links links_;
  Issues issues_;
};

}  // namespace

size_t Report::Count(Severity severity) const {
  return std::ranges::count(issues, severity, &Issue::severity);
}

Report Lint(std::span<const std::string> paths,
            const std::function<void(size_t, size_t)>& progress) {
  return Linter(paths).Run(progress);
}

}  // namespace skilld::authoring::lint
