#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/status.h>

namespace skilld::authoring {

// Where something was found.
struct Place {
  std::string_view file;  // As the author knows it: the package's location, then the path.
  int line = 0;           // From 1; 0 means the file as a whole.
};

// The kinds of refusal that lint tells apart.
enum class Cause { kOther, kSyntax, kMissingField, kCredential, kCycle };

// A warning or a refusal in parts, which are safe to show.
struct Finding {
  std::string Line() const;  // As Describe writes it.

  std::string file;
  int line = 0;
  std::string what;  // Where there is advice, it follows the last "; ".
  Cause cause = Cause::kOther;
};

// `path` as seen from where the author stands.
std::string Locate(std::string_view location, std::string_view path);

// "FILE:LINE: what" as one line of UTF-8, under 2 KiB and with credentials masked, whatever bytes
// it is given. Every message about an author's files is made here.
std::string Describe(Place place, std::string_view what);

// The same, as INVALID_ARGUMENT.
absl::Status Refusal(Place place, std::string_view what, Cause cause = Cause::kOther);

// The parts of a Refusal.
Finding FindingOf(const absl::Status& refusal);

// `text` as Describe would show it.
std::string SafeToShow(std::string_view text);

// The warnings about one package.
class Warnings {
 public:
  void Add(Place place, std::string_view what);

  // At most 20. If there were more, the last says how many.
  std::vector<Finding> Findings(std::string_view location) &&;
  std::vector<std::string> Lines(std::string_view location) &&;

 private:
  std::vector<Finding> findings_;
  size_t count_ = 0;
};

}  // namespace skilld::authoring
