#include "authoring/front_matter.h"

#include <algorithm>

#include <re2/re2.h>

#include "authoring/findings.h"
#include "authoring/text.h"

namespace skilld::authoring {
namespace {

constexpr size_t kNone = std::string_view::npos;

std::string_view FirstLine(std::string_view text) { return TakeLine(text); }

std::string_view SkipBlankLines(std::string_view text) {
  while (!text.empty() && Trim(FirstLine(text)).empty()) TakeLine(text);
  return text;
}

// Removes an HTML comment that starts `text`, with the rest of its last line.
bool SkipHtmlComment(std::string_view& text) {
  if (!Trim(FirstLine(text)).starts_with("<!--")) return false;
  text.remove_prefix(std::min(text.size(), text.find("-->")));
  TakeLine(text);
  return true;
}

std::string_view SkipComments(std::string_view text) {
  while (true) {
    text = SkipBlankLines(text);
    if (Trim(FirstLine(text)).starts_with('#')) {
      TakeLine(text);
    } else if (!SkipHtmlComment(text)) {
      return text;
    }
  }
}

// The offset of the first "---" line. An indented one may be part of a YAML block.
size_t FindFence(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = TakeLine(rest);
    if (line.starts_with('-') && Trim(line) == "---") return line.data() - text.data();
  }
  return kNone;
}

bool StartsWithMainField(std::string_view text) {
  return text.starts_with("name:") || text.starts_with("description:");
}

// Tells front matter under a "#" comment from prose under a heading and a rule.
bool HasFields(std::string_view block) {
  static const RE2 kFields(R"(\A[a-z][\w-]*:\s|(?m:^\s*(?:name|description):))");
  return RE2::PartialMatch({block.data(), block.size()}, kFields);
}

bool IsRule(std::string_view line) {
  return line.size() >= 3 && line.find_first_not_of("-=*_ ") == kNone;
}

// Removes the lines up to the next blank one, heading or code block, and joins them.
std::string TakeParagraph(std::string_view& text) {
  std::string paragraph(Trim(TakeLine(text)));
  while (true) {
    const std::string_view line = Trim(FirstLine(text));
    if (line.empty() || line.starts_with('#') || line.starts_with("```") || IsRule(line)) break;
    paragraph.append(" ").append(Trim(TakeLine(text)));
  }
  return paragraph;
}

void SkipCodeBlock(std::string_view& text) {
  TakeLine(text);
  while (!text.empty()) {
    if (Trim(TakeLine(text)).starts_with("```")) return;
  }
}

}  // namespace

absl::StatusOr<Markdown> SplitFrontMatter(std::string_view text, std::string_view file) {
  const Markdown plain{.body = SkipBlankLines(text)};
  const std::string_view top = SkipComments(text);
  const Place place{file, LineAt(text, text.size() - top.size())};
  std::string_view rest = top;
  const std::string_view opening = Trim(TakeLine(rest));
  const size_t end = FindFence(rest);
  const std::string_view block = rest.substr(0, end);

  if (opening != "---") {
    const bool damaged = opening.starts_with("--") ? HasFields(block)
                                                   : end != kNone && (StartsWithMainField(top) ||
                                                                      StartsWithMainField(rest));
    if (damaged)
      return Refusal(place, "front matter must start with a line of just ---", Cause::kSyntax);
    return plain;
  }
  if (Trim(plain.body).starts_with('#') && !HasFields(block)) return plain;
  if (end == kNone)
    return Refusal(place,
                   "this front matter is never closed; add a line of just --- below its last field",
                   Cause::kSyntax);
  rest.remove_prefix(end);
  TakeLine(rest);
  return Markdown{block, place.line + 1, SkipBlankLines(rest)};
}

std::string FirstParagraph(std::string_view markdown) {
  std::string_view heading;
  while (!markdown.empty()) {
    const std::string_view line = Trim(FirstLine(markdown));
    std::string_view title;
    if (line.empty() || IsRule(line)) {
      TakeLine(markdown);
    } else if (line.starts_with('#')) {
      title = line.substr(std::min(line.size(), line.find_first_not_of("# ")));
      TakeLine(markdown);
    } else if (line.starts_with("```")) {
      SkipCodeBlock(markdown);
    } else if (!SkipHtmlComment(markdown)) {
      std::string paragraph = TakeParagraph(markdown);
      if (!FirstLine(markdown).starts_with("===")) return paragraph;
      title = line;
    }
    if (heading.empty()) heading = title;
  }
  return std::string(heading);
}

}  // namespace skilld::authoring
