#include "authoring/sources/manifest.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <fmt/format.h>

#include "authoring/file_names.h"
#include "authoring/findings.h"
#include "authoring/json_parser.h"
#include "authoring/source.h"
#include "authoring/text.h"
#include "proto/limits.h"
#include "proto/names.h"
#include "proto/status.h"

namespace skilld::authoring {
namespace {

std::string TextOf(const Node& item, std::string_view key) {
  const Node* value = item.Find(key);
  return value == nullptr ? "" : std::string(Trim(value->text));
}

absl::StatusOr<std::string> ReadPath(const Node& item, Place place) {
  std::string written = TextOf(item, "path");
  if (written.empty()) {
    return Refusal(place, "this entry has no \"path\"; give the skill's file or folder",
                   Cause::kMissingField);
  }
  std::ranges::replace(written, '\\', '/');
  std::string path = std::filesystem::path(written).lexically_normal();
  if (path.starts_with('/') || (path + '/').starts_with("../") || Printable(path) != path) {
    return Refusal(place, fmt::format("the path {} is not inside the library; give it from the "
                                      "folder of this file",
                                      Quote(written)));
  }
  if (IsDefinitionFile(BaseName(path))) path = std::filesystem::path(path).parent_path();
  if (path.ends_with('/')) path.pop_back();
  return path.empty() ? "." : path;
}

Listing ReadListing(const Node& item, std::string_view key, std::string_view file) {
  Listing listing{.line = item.line};
  const absl::StatusOr<std::string> path = ReadPath(item, {file, item.line});
  listing.path = path.value_or("");
  listing.problem = path.status();
  v1::LibraryEntry& entry = listing.entry;
  entry.set_name(item.Find("name") == nullptr ? std::string(key) : TextOf(item, "name"));
  entry.set_version(TextOf(item, "version"));
  entry.set_owner(TextOf(item, "owner"));
  entry.set_group(TextOf(item, "group"));
  if (entry.group().empty() && (IsYamlFile(listing.path) || IsJsonFile(listing.path))) {
    entry.set_group(std::filesystem::path(listing.path).parent_path().filename());
  }
  if (const Node* enabled = item.Find("enabled")) {
    entry.set_disabled(enabled->AsBool() != true);
    if (!enabled->AsBool().has_value()) {
      listing.problem.Update(Refusal({file, enabled->line},
                                     "\"enabled\" is neither true nor false; write one of the two",
                                     Cause::kSyntax));
    }
  }
  return listing;
}

// `skills` is a list, or a map by name.
std::vector<Entry> Items(const Node& skills) {
  std::vector<Entry> items = skills.entries;
  for (const NodePtr& item : skills.items) items.push_back({"", item});
  return items;
}

bool IsListing(const Entry& item) {
  return item.value->Find("path") != nullptr || item.value->Find("enabled") != nullptr;
}

}  // namespace

bool IsManifestName(std::string_view name) {
  return IsOneOf(Lower(name), {"manifest.json", "registry.json"});
}

absl::StatusOr<std::optional<std::vector<Listing>>> ReadManifest(std::string_view bytes,
                                                                 std::string_view file) {
  // A failed save leaves this, and nothing then says whether it listed skills.
  if (Trim(WithoutByteOrderMark(bytes)).empty())
    return Refusal({file}, "is empty; restore it, or delete it");
  std::string skimmed(bytes);
  std::erase(skimmed, '\0');
  if (skimmed.find("skills") == std::string::npos) return std::nullopt;
  const absl::Status text = CheckText(bytes, {file, 1});
  const absl::StatusOr<NodePtr> root = text.ok() ? ParseJson(bytes, {file, 1}) : text;
  if (!root.ok()) {
    if (skimmed.find("path") == std::string::npos) return std::nullopt;
    return root.status();
  }
  const Node* skills = (*root)->Find("skills");
  const std::vector<Entry> items = skills == nullptr ? std::vector<Entry>() : Items(*skills);
  if (std::ranges::none_of(items, IsListing)) return std::nullopt;
  if (items.size() > limits::kPublishPackages) {
    return Refusal({file}, fmt::format("lists more than {} skills", limits::kPublishPackages));
  }
  std::vector<Listing> listings;
  listings.reserve(items.size());
  for (const Entry& item : items) listings.push_back(ReadListing(*item.value, item.key, file));
  return listings;
}

}  // namespace skilld::authoring
