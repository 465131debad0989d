#include "cli/diff_report.h"

#include <algorithm>

#include <fmt/format.h>

#include "authoring/text.h"
#include "cli/definition.h"
#include "cli/text.h"
#include "cli/wording.h"

namespace skilld::cli {
namespace {

using diff::FileChange;
using diff::SkillDiff;

constexpr size_t kShortDigest = 19;  // "sha256:" and 12 digits.

bool IsNew(const SkillDiff& skill) { return skill.old_version().empty(); }

bool NeedsVersion(const SkillDiff& skill) { return !skill.needs_version().empty(); }

// Whether a publish would refuse the package for its number.
bool ReusesVersion(const SkillDiff& skill) {
  return skill.name() == skill.old_name() && skill.version() == skill.old_version() &&
         !skill.files().empty() && !authoring::OnlyLineEndsDiffer(skill);
}

Tone ToneOf(std::string_view line) {
  if (line.starts_with('+')) return Tone::kGood;
  if (line.starts_with('-')) return Tone::kBad;
  return line.starts_with(' ') ? Tone::kPlain : Tone::kFaint;
}

void PrintPatch(Console& console, std::string_view patch) {
  while (!patch.empty()) {
    const std::string_view line = authoring::TakeLine(patch);
    console.Write("    " + console.Paint(Escape(line), ToneOf(line)) + '\n');
  }
}

void PrintField(Console& console, const diff::FieldChange& field) {
  const std::string label = "  " + FieldLabel(field.name());
  // They are the body of a file, whose patch has the true line numbers.
  if (field.name() == "instructions")
    return console.Print(label + " changed, as below", Tone::kStrong);
  console.Print(label, Tone::kStrong);
  std::string_view patch = field.patch();
  authoring::TakeLine(patch);  // Line numbers within a field tell nobody anything.
  PrintPatch(console, patch);
}

std::string Identify(const FileChange::State& state) {
  return fmt::format("{} {}", Size(state.size_bytes()), state.digest().substr(0, kShortDigest));
}

std::string Summarize(const FileChange& file) {
  std::vector<std::string> parts;
  if (file.kind() == FileChange::KIND_LINE_ENDS) {
    parts.emplace_back("only its line ends or byte order mark differ");
  } else if (file.kind() != FileChange::KIND_MODE) {
    parts.push_back(EnumWords(FileChange::Kind_Name(file.kind())));
  }
  if (file.has_after() && file.before().executable() != file.after().executable()) {
    parts.emplace_back(file.after().executable() ? "now executable" : "no longer executable");
  }
  if (file.binary() || file.too_large()) {
    std::vector<std::string> states;
    if (file.has_before()) states.push_back(Identify(file.before()));
    if (file.has_after()) states.push_back(Identify(file.after()));
    parts.push_back(fmt::format("{}, {}", file.binary() ? "binary" : "too large to show",
                                fmt::join(states, " -> ")));
  }
  return fmt::to_string(fmt::join(parts, "; "));
}

void PrintBreakingChanges(Console& console, const SkillDiff& skill) {
  if (skill.breaking_changes().empty()) return;
  if (NeedsVersion(skill)) {
    console.Print(fmt::format("  BREAKING under a minor or patch number; make it version {}:",
                              skill.needs_version()),
                  Tone::kBad);
  } else {
    console.Print("  Schema changes that callers must follow:", Tone::kNotice);
  }
  for (const std::string& change : skill.breaking_changes()) console.Print("    " + change);
}

void PrintSkill(Console& console, const SkillDiff& skill) {
  const std::string source = skill.package().empty() ? "" : fmt::format(" ({})", skill.package());
  if (IsNew(skill)) {
    console.Print(fmt::format("{} {} is new{}", skill.name(), skill.version(), source),
                  Tone::kGood);
    return;
  }
  console.Print(fmt::format("{} {} -> {}{}{}", skill.old_name(), skill.old_version(),
                            skill.name() == skill.old_name() ? "" : skill.name() + " ",
                            skill.version(), source),
                Tone::kNotice);
  if (ReusesVersion(skill)) {
    console.Print("  This number is taken, and versions never change; raise it.", Tone::kBad);
  }
  PrintBreakingChanges(console, skill);
  for (const diff::FieldChange& field : skill.fields()) PrintField(console, field);
  for (const FileChange& file : skill.files()) {
    console.Print(fmt::format("  File {}: {}", file.path(), Summarize(file)), Tone::kStrong);
    PrintPatch(console, file.patch());
  }
  console.Print();
}

}  // namespace

void PrintDiff(Console& console, const diff::Report& report) {
  for (const SkillDiff& skill : report.skills()) PrintSkill(console, skill);
  if (report.skills().empty()) {
    if (report.unchanged() > 0)
      console.Print("No differences in " + Count(report.unchanged(), "skill"));
    return;
  }
  const auto added = std::ranges::count_if(report.skills(), IsNew);
  const auto flagged = std::ranges::count_if(report.skills(), NeedsVersion);
  console.Print(fmt::format(
      "Skills: {} changed, {} new, {} unchanged{}", report.skills_size() - added, added,
      report.unchanged(),
      flagged == 0 ? "" : fmt::format("; {} breaking under a minor or patch number", flagged)));
}

}  // namespace skilld::cli
