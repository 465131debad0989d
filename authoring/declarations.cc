#include "authoring/declarations.h"

#include <algorithm>
#include <span>
#include <utility>

#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include "authoring/json_parser.h"
#include "authoring/text.h"
#include "proto/limits.h"
#include "proto/status.h"

namespace skilld::authoring {
namespace {

using Kind = Node::Kind;

bool IsListKey(std::string_view key) {
  return IsOneOf(CanonicalKey(key), {"tools", "functions", "functiondeclarations"});
}

class Splitter final : public JsonVisitor {
 public:
  Splitter(std::string_view text, std::string_view file) : text_(text), file_(file) {}

  std::vector<Declaration> Result() && { return std::move(found_); }

  absl::Status Open(Kind kind, Position at) override {
    const Role role = RoleOf(kind);
    if (InFields()) {
      objects_.back().traits.AddField(key_);
      objects_.back().has_list |= role == Role::kList;
      objects_.back().has_more |= role != Role::kList;
    }
    if (role == Role::kObject) objects_.push_back({at, found_.size()});
    roles_.push_back(role);
    return absl::OkStatus();
  }

  absl::Status Close(Position at) override {
    const Role role = roles_.back();
    roles_.pop_back();
    if (role != Role::kObject) return absl::OkStatus();
    const Object object = std::move(objects_.back());
    objects_.pop_back();
    return Finish(object, at.offset);
  }

  absl::Status Key(std::string key, Position /*at*/) override {
    key_ = std::move(key);
    if (roles_.back() == Role::kSchema) objects_.back().traits.AddSchemaText(key_);
    return absl::OkStatus();
  }

  absl::Status Leaf(Kind /*kind*/, std::string text, Position at) override {
    if (roles_.back() == Role::kList) return Add({.line = at.line});
    if (InFields()) {
      objects_.back().traits.AddField(key_, text);
      objects_.back().has_more = true;
    }
    return absl::OkStatus();
  }

 private:
  enum class Role { kList, kObject, kFunction, kSchema, kOther };

  // A declaration, or the wrapper of a list of them.
  struct Object {
    Position start;
    size_t first_inner = 0;  // In `found_`.
    Traits traits;
    bool has_list = false;
    bool has_more = false;
  };

  bool InFields() const {
    return roles_.back() == Role::kObject || roles_.back() == Role::kFunction;
  }

  Role RoleOf(Kind kind) const {
    const Role outer = roles_.back();
    if (outer == Role::kList) return kind == Kind::kMap ? Role::kObject : Role::kList;
    if (kind == Kind::kList)
      return outer == Role::kObject && IsListKey(key_) ? Role::kList : Role::kOther;
    if (outer == Role::kObject && key_ == "function") return Role::kFunction;
    return outer == Role::kSchema || (InFields() && IsSchemaKey(key_)) ? Role::kSchema
                                                                       : Role::kOther;
  }

  absl::Status Finish(const Object& object, size_t end) {
    const std::span inner = std::span(found_).subspan(object.first_inner);
    const bool wraps_skills =
        std::ranges::count(inner, Likeness::kSkill, &Declaration::likeness) > 0;
    if (object.has_list && !object.traits.has_schema() &&
        (wraps_skills || !object.traits.has_name())) {
      // Tools among other things may be a logged request or an agent's settings.
      for (Declaration& each : inner) {
        if (object.has_more) each.likeness = std::min(each.likeness, Likeness::kClose);
      }
      return absl::OkStatus();
    }
    found_.resize(object.first_inner);
    const size_t begin = object.start.offset - 1;
    return Add({text_.substr(begin, end - begin), object.start.line, object.traits.name(),
                object.traits.Judge(file_)});
  }

  absl::Status Add(Declaration declaration) {
    found_.push_back(std::move(declaration));
    if (found_.size() <= limits::kPublishPackages) return absl::OkStatus();
    return Refusal({file_}, fmt::format("has more than {} declarations; split the file",
                                        limits::kPublishPackages));
  }

  std::string_view text_;
  std::string_view file_;
  std::string key_;
  std::vector<Role> roles_ = {Role::kList};
  std::vector<Object> objects_;
  std::vector<Declaration> found_;
};

// Fields beside `function`, such as `strict`, are kept with those inside it.
NodePtr Unwrap(const Node& declaration) {
  const Node* inner = declaration.Find("function");
  const bool wrapped = inner != nullptr && inner->is_map();
  Node fields = wrapped ? *inner : Node{.kind = Kind::kMap, .line = declaration.line};
  absl::flat_hash_set<std::string> keys;
  for (const Entry& entry : fields.entries) keys.insert(entry.key);
  for (const Entry& entry : declaration.entries) {
    const bool wrapper = (wrapped && entry.key == "function") ||
                         (entry.key == "type" && entry.value->text == "function");
    if (!wrapper && !keys.contains(entry.key)) fields.entries.push_back(entry);
  }
  return std::make_shared<Node>(std::move(fields));
}

}  // namespace

absl::StatusOr<std::vector<Declaration>> SplitDeclarations(std::string_view text, Place start) {
  Splitter splitter(text, start.file);
  RETURN_IF_ERROR(ScanJson(text, start, splitter));
  std::vector<Declaration> found = std::move(splitter).Result();
  const auto stray = std::ranges::find(found, "", &Declaration::bytes);
  if (stray == found.end()) return found;
  return Refusal({start.file, stray->line},
                 "this is not a function declaration; write an object with \"name\", "
                 "\"description\" and \"parameters\"",
                 Cause::kSyntax);
}

absl::StatusOr<NodePtr> ParseDeclaration(std::string_view text, Place start) {
  ASSIGN_OR_RETURN(const std::vector<Declaration> found, SplitDeclarations(text, start));
  if (found.size() != 1) {
    return Refusal({start.file}, fmt::format("has {} function declarations, and a package holds "
                                             "one; send each as a package of its own",
                                             found.size()));
  }
  ASSIGN_OR_RETURN(const NodePtr root, ParseJson(found[0].bytes, {start.file, found[0].line}));
  return Unwrap(*root);
}

}  // namespace skilld::authoring
