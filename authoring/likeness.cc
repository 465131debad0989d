#include "authoring/likeness.h"

#include <algorithm>
#include <optional>

#include <re2/re2.h>

#include "authoring/fields.h"
#include "authoring/file_names.h"
#include "authoring/text.h"
#include "proto/names.h"

namespace skilld::authoring {
namespace {

bool IsForeignFile(std::string_view file) {
  return IsOneOf(Lower(BaseName(file)),
                 {"package.json", "composer.json", "manifest.json", "plugin.json",
                  "marketplace.json", "vcpkg.json", "app.json", "pubspec.yaml"});
}

std::string_view Unquoted(std::string_view value) {
  if (value.find_first_of("\"'") != 0) return Trim(value.substr(0, value.find(" #")));
  return value.substr(1, value.find(value.front(), 1) - 1);
}

// Depth is not known in text that may be broken, so every key counts.
void SkimFlow(std::string_view text, Traits& traits) {
  static const RE2 kField(R"re((?:[{,\n]\s*["']?|")([\w$-]+)["']?\s*:\s*(?:"([^"\n]*)")?)re",
                          RE2::Latin1);
  re2::StringPiece rest(text.data(), text.size());
  for (std::string key, value; RE2::FindAndConsume(&rest, kField, &key, &value);) {
    traits.AddField(key, value);
    if (traits.has_schema()) traits.AddSchemaText(key);
  }
}

void SkimBlock(std::string_view text, Traits& traits) {
  std::optional<size_t> top;
  std::string section;
  while (!text.empty()) {
    const std::string_view line = TakeLine(text);
    const std::string_view content = Trim(line);
    if (content.empty() || content.starts_with('#') || content.starts_with("---")) continue;
    const bool is_item = content.starts_with("- ");
    if (is_item && !top) return;
    const std::optional<Labelled> field = is_item ? std::nullopt : SplitLabel(content);
    const size_t indent = line.find_first_not_of(" \t");
    if (field && indent <= top.value_or(indent)) {
      top = indent;
      section = field->key;
    }
    if (field && (indent == top || section == "meta")) {
      traits.AddField(field->key, Unquoted(field->text));
    }
    if (IsSchemaKey(section)) traits.AddSchemaText(content);
  }
}

}  // namespace

void Traits::AddField(std::string_view key, std::string_view value) {
  const std::string word = CanonicalKey(key);
  if (word == "name" && !has_name_) name_ = value;
  has_name_ |= word == "name";
  has_description_ |= word == "description";
  has_schema_ |= IsSchemaKey(word);
  has_meta_ |= word == "meta";
  has_steps_ |= word == "steps";
  skills_only_ |= IsOneOf(word, {"whentouse", "whennottouse", "decisionrules", "failback"}) ||
                  (word == "type" && value == "composite");
  api_or_resource_ |= IsOneOf(word, {"openapi", "swagger", "asyncapi", "apiversion"});
  foreign_ |= IsOneOf(word, {"jobs", "runs", "body", "services", "scripts", "devdependencies",
                             "lockfileversion", "starturl", "manifestversion"});
  if (unknown_ < 2 && !IsKnownField(word)) ++unknown_;
}

void Traits::AddSchemaText(std::string_view text) {
  const auto has = [&](std::string_view word) { return text.find(word) != std::string_view::npos; };
  schema_has_properties_ |= has("properties");
  schema_has_types_ |= has("type") || has("required") || has("optional");
}

Likeness Traits::Judge(std::string_view file) const {
  if (api_or_resource_ || IsForeignFile(file)) return Likeness::kForeign;
  const bool described = has_name_ && has_description_;
  const bool marked = skills_only_ || schema_has_properties_ || (has_meta_ && has_steps_);
  if (marked && (has_name_ || (has_description_ && skills_only_))) return Likeness::kSkill;
  if (foreign_) return Likeness::kForeign;
  if (!described) return Likeness::kNone;
  const bool catalog = IsOneOf(Lower(Stem(file)), {"skills", "tools", "functions"});
  if (schema_has_types_ || (catalog && unknown_ == 0)) return Likeness::kSkill;
  return unknown_ < 2 ? Likeness::kClose : Likeness::kFaint;
}

bool IsSchemaKey(std::string_view key) {
  return IsOneOf(CanonicalKey(key), {"parameters", "inputschema", "parametersjsonschema"});
}

Traits SkimText(std::string_view bytes) {
  // A skill saved as UTF-16 is to be refused, not passed over.
  std::string text = NormalizeText(bytes);
  std::erase_if(text, [](char c) { return c == '\0' || c == '\xFF' || c == '\xFE'; });
  Traits traits;
  const bool flow = Trim(text).find_first_of("[{/") == 0;
  (flow ? SkimFlow : SkimBlock)(text, traits);
  return traits;
}

std::string LikelyName(const Package& package) {
  for (const File& file : package.files) {
    if (package.files.size() > 1 && !IsDefinitionFile(file.path)) continue;
    const std::string name = SkimText(file.content).name();
    if (!name.empty()) return ReplaceNonNameCharacters(Printable(name));
  }
  return package.entry.name().empty() ? std::string(Stem(package.location)) : package.entry.name();
}

}  // namespace skilld::authoring
