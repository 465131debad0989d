#include "cli/write.h"

#include <pwd.h>
#include <unistd.h>

#include <random>

namespace skilld::cli {

std::vector<Flag> WithWriteFlags(std::vector<Flag> flags) {
  flags.insert(flags.end(), {kReasonFlag, kDryRunFlag, kEtagFlag, kRequestIdFlag});
  return flags;
}

std::string RandomId() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

std::string OperatorName() {
  if (const std::string name = Variable("SUDO_USER"); !name.empty()) return ToUtf8(name);
  const passwd* user = getpwuid(getuid());
  return user != nullptr ? ToUtf8(user->pw_name) : fmt::format("uid {}", getuid());
}

void Headline::Print(Console& console) const {
  std::string place = "namespace " + namespace_name;
  if (!environment.empty()) place += ", environment " + environment;
  std::string what = changed ? done : "Nothing changed";
  if (dry_run) what = changed ? "Dry run: would " + would : "Dry run: nothing would change";
  console.Print(fmt::format("{} in {} ({}revision {})", what, place,
                            changed && !dry_run ? "" : "still ", revision),
                changed && !dry_run ? Tone::kGood : Tone::kNotice);
}

}  // namespace skilld::cli
