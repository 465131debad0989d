#include "authoring/diff/breaking.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "authoring/diff/narrowing.h"
#include "authoring/diff/shape.h"
#include "authoring/json_parser.h"
#include "authoring/text.h"
#include "proto/limits.h"

namespace skilld::authoring {
namespace {

using Lines = std::vector<std::string>;

constexpr int64_t kBudget = 1'000'000;
constexpr size_t kNameBytes = 100;

// Callers write the input, which may only widen, and read the output, which may only narrow.
enum class Side { kInput, kOutput };

std::string Member(const std::string& path, std::string_view name) {
  return fmt::format("{}.{}", path, Abridge(name, kNameBytes));
}

class Comparison {
 public:
  Comparison(Side side, const Node& old_root, const Node& new_root)
      : input_(side == Side::kInput), old_root_(old_root), new_root_(new_root) {}

  void Run(const std::string& path, Lines& lines) {
    Compare(&old_root_, &new_root_, path, lines);
    if (budget_ < 0) lines.push_back(path + " has changed, and is too tangled to compare in full");
  }

 private:
  // A null schema admits anything.
  void Compare(const Node* before, const Node* after, const std::string& path, Lines& lines) {
    if (open_.size() > limits::kNesting) budget_ = -1;
    if (before == after || budget_ < 0 || !open_.emplace(before, after).second) return;
    const std::vector<Shape> was = ShapesOf(before != nullptr ? *before : any_, old_root_, budget_);
    const std::vector<Shape> now = ShapesOf(after != nullptr ? *after : any_, new_root_, budget_);
    if (budget_ >= 0) {
      const std::string lost = input_ ? ValuesLeftOut(was, now) : ValuesLeftOut(now, was);
      if (!lost.empty()) {
        lines.push_back(
            fmt::format("{} {} {}", path, input_ ? "no longer takes" : "may now have", lost));
      }
      for (const Shape& shape : input_ ? was : now) {
        std::ranges::move(BestFit(shape, input_ ? now : was, path), std::back_inserter(lines));
      }
    }
    open_.erase({before, after});
  }

  // What a writer can send needs only one of the reader's shapes to take it.
  Lines BestFit(const Shape& sent, const std::vector<Shape>& taken, const std::string& path) {
    std::optional<Lines> best;
    for (const Shape& shape : taken) {
      budget_ -= sent.weight + shape.weight;
      if (budget_ < 0) return {};
      if (!TypesOverlap(sent, shape)) continue;
      Lines lines = input_ ? CompareShapes(sent, shape, path) : CompareShapes(shape, sent, path);
      if (!best || lines.size() < best->size()) best = std::move(lines);
      if (best->empty()) break;
    }
    return std::move(best).value_or(Lines());
  }

  Lines CompareShapes(const Shape& before, const Shape& after, const std::string& path) {
    Lines lines;
    CompareRequired(before, after, path, lines);
    for (const auto& [name, schema] : before.properties) {
      const auto kept = after.properties.find(name);
      if (kept == after.properties.end()) {
        lines.push_back(Member(path, name) + " is removed");
      } else {
        Compare(schema, kept->second, Member(path, name), lines);
      }
    }
    CompareItems(before, after, path, lines);
    if (!input_) return lines;
    Compare(before.Find("additionalProperties"), after.Find("additionalProperties"), path + ".*",
            lines);
    for (const std::string& change : TighterBounds(before, after)) {
      lines.push_back(fmt::format("{} {}", path, change));
    }
    return lines;
  }

  void CompareRequired(const Shape& before, const Shape& after, const std::string& path,
                       Lines& lines) const {
    for (const std::string_view name : (input_ ? after : before).required) {
      if ((input_ ? before : after).required.contains(name)) continue;
      const bool known = before.properties.contains(name);
      if (input_) {
        lines.push_back(Member(path, name) + (known ? " is now required" : " is new and required"));
      } else if (!known || after.properties.contains(name)) {
        lines.push_back(Member(path, name) + " is now optional");
      }
    }
  }

  void CompareItems(const Shape& before, const Shape& after, const std::string& path,
                    Lines& lines) {
    const Items was(before);
    const Items now(after);
    for (size_t i = 0; i < std::max(was.first.size(), now.first.size()); ++i) {
      Compare(was.At(i), now.At(i), fmt::format("{}[{}]", path, i), lines);
    }
    Compare(was.rest, now.rest, path + "[]", lines);
  }

  // An array's schemas, in the spelling of any draft.
  struct Items {
    explicit Items(const Shape& shape) : rest(shape.Find("items")) {
      if (const Node* prefix = shape.Find("prefixItems")) first = prefix->items;
      if (rest == nullptr || !rest->is_list()) return;
      first = rest->items;
      rest = shape.Find("additionalItems");
    }

    const Node* At(size_t i) const { return i < first.size() ? first[i].get() : rest; }

    std::span<const NodePtr> first;
    const Node* rest;
  };

  const bool input_;
  const Node& old_root_;
  const Node& new_root_;
  const Node any_;
  int64_t budget_ = kBudget;
  std::set<std::pair<const Node*, const Node*>> open_;  // Being compared, so that recursion ends.
};

void CompareSide(Side side, const std::string& before, const std::string& after, Lines& lines) {
  if (before == after) return;
  // Arguments are an object even where no schema says so.
  const std::string_view unsaid = side == Side::kInput ? R"({"type":"object"})" : "{}";
  const auto old_root = ParseJson(before.empty() ? unsaid : before, {});
  const auto new_root = ParseJson(after.empty() ? unsaid : after, {});
  const std::string path = side == Side::kInput ? "input" : "output";
  if (old_root.ok() && new_root.ok())
    return Comparison(side, **old_root, **new_root).Run(path, lines);
  lines.push_back(path + " has changed, and its schema cannot be read");
}

}  // namespace

std::vector<std::string> BreakingChanges(const v1::Skill& before, const v1::Skill& after) {
  Lines lines;
  CompareSide(Side::kInput, before.input_schema(), after.input_schema(), lines);
  CompareSide(Side::kOutput, before.output_schema(), after.output_schema(), lines);
  // The branches of an `anyOf` can share a change.
  std::ranges::sort(lines);
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  return lines;
}

}  // namespace skilld::authoring
