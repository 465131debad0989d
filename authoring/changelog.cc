#include "authoring/changelog.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include <re2/re2.h>

#include "authoring/text.h"
#include "proto/semver.h"

namespace skilld::authoring {
namespace {

using v1::ChangelogEntry;

std::string* PartFor(std::string_view key, ChangelogEntry& entry) {
  if (IsOneOf(key, {"what", "change", "changes", "description", "summary", "notes", "变更", "改动",
                    "内容", "变更内容"})) {
    return entry.mutable_what();
  }
  if (IsOneOf(key, {"why", "reason", "原因", "变更原因"})) return entry.mutable_why();
  if (IsOneOf(key, {"who", "author", "by", "作者", "修改人", "负责人"})) return entry.mutable_who();
  return IsOneOf(key, {"date", "when", "日期"}) ? entry.mutable_date() : nullptr;
}

void Append(std::string_view line, std::string& text) {
  if (!line.empty()) text.append(text.empty() ? "" : "\n").append(line);
}

// Reads "[1.2.0] - 2027-01-02", "v1.2 (2027-01-02): what" and the like.
std::optional<ChangelogEntry> ReadTitle(std::string_view title) {
  static const RE2 kTitle(
      R"((?i:version |release |版本 ?)?[\[*]*([vV]?\d+\.\d+(?:\.\d+(?:-[\w.-]+)?)?)(?:\]\([^)]*\))?)"
      R"([\]*\s:：(（–—-]*(\d{4}[-/.]\d\d?[-/.]\d\d?)?[\s:：)）–—-]*(.*))");
  ChangelogEntry entry;
  std::string number;
  if (!RE2::FullMatch({title.data(), title.size()}, kTitle, &number, entry.mutable_date(),
                      entry.mutable_what())) {
    return std::nullopt;
  }
  const std::optional<SemVer> version = SemVer::Parse(number);
  if (!version) return std::nullopt;
  entry.set_version(version->ToString());
  return entry;
}

void AddLine(std::string_view line, ChangelogEntry& entry) {
  const std::string_view text = ListItem(line).value_or(Trim(line));
  const std::optional<Labelled> label = SplitLabel(text);
  std::string* part = label ? PartFor(label->key, entry) : nullptr;
  if (label && part != nullptr) return Append(label->text, *part);
  Append(text, *entry.mutable_what());
}

ChangelogEntry ReadEntry(const Node& node, std::string_view version) {
  ChangelogEntry entry;
  entry.set_version(std::string(version));
  entry.set_what(node.AsProse());
  for (const Entry& part : node.entries) {
    const std::string key = CanonicalKey(part.key);
    const std::optional<SemVer> number = SemVer::Parse(Trim(part.value->text));
    if (IsOneOf(key, {"version", "版本"})) {
      entry.set_version(number ? number->ToString() : "");
    } else {
      std::string* text = PartFor(key, entry);
      Append(part.value->AsProse(), text == nullptr ? *entry.mutable_what() : *text);
    }
  }
  return entry;
}

void AddEntries(const Node& node, std::string_view own_version, Changelog& log) {
  const auto is_version = [](const Entry& entry) { return SemVer::Parse(entry.key).has_value(); };
  if (node.is_list()) {
    for (const NodePtr& item : node.items) AddEntries(*item, own_version, log);
  } else if (std::ranges::any_of(node.entries, is_version)) {
    for (const Entry& entry : node.entries) {
      const std::optional<SemVer> version = SemVer::Parse(entry.key);
      if (version) log.push_back(ReadEntry(*entry.value, version->ToString()));
    }
  } else if (Changelog page = ReadChangelogPage(node.text); !page.empty()) {
    std::ranges::move(page, std::back_inserter(log));
  } else if (!node.is_null()) {
    log.push_back(ReadEntry(node, own_version));
  }
}

}  // namespace

Changelog ReadChangelog(const Node& node, std::string_view own_version) {
  Changelog log;
  AddEntries(node, own_version, log);
  return log;
}

Changelog ReadChangelogPage(std::string_view markdown) {
  Changelog log;
  size_t open_level = 0;  // Of the last entry's heading, while its section lasts.
  bool open_item = false;
  while (!markdown.empty()) {
    const std::string_view line = TakeLine(markdown);
    const size_t level = std::min(line.size(), line.find_first_not_of('#'));
    if (level > 0 && level <= open_level) open_level = 0;
    open_item = open_item && line.starts_with(' ');
    const std::string_view text = ListItem(line).value_or(Trim(line.substr(level)));
    const bool may_start = level > 0 || (open_level == 0 && !open_item);
    if (auto entry = may_start ? ReadTitle(text) : std::nullopt) {
      log.push_back(*std::move(entry));
      open_level = level;
      open_item = level == 0;
    } else if (level == 0 && (open_level > 0 || open_item)) {
      AddLine(line, log.back());
    }
  }
  return log;
}

}  // namespace skilld::authoring
