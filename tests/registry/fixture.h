#pragma once

#include <atomic>
#include <concepts>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>

#include "registry/registry.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace skilld::registry {

using test::Fails;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// A message in protobuf's text format, of whichever type is wanted.
struct Text {
  template <std::derived_from<google::protobuf::Message> Message>
  operator Message() const {  // NOLINT(google-explicit-constructor)
    Message message;
    EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message)) << text;
    return message;
  }
  std::string text;
};

// File contents by "PACKAGE/PATH".
using Files = std::map<std::string, std::string>;

// A package for "NAME@VERSION", or "NAME" with no version. `fields` are more lines of YAML.
Files Skill(const std::string& id, const std::string& description = "",
            const std::string& fields = "");

Files operator+(Files left, Files right);

struct Published {
  const v1::PublishResponse::Package& operator[](int index) const { return reply.packages(index); }

  absl::Status status;
  v1::PublishResponse reply;
};

// A registry on a real store, with a clock and salts that depend only on the number of writes.
// `more` is further fields of a request, in text format.
class RegistryTest : public testing::Test {
 protected:
  using Ids = std::vector<std::string>;

  RegistryTest() { Restart(); }

  void Restart();
  void StartAfresh();

  Published Publish(const Files& files, const std::string& more = "");
  Published Apply(const Files& files, const std::string& options = "") {
    return Publish(files, "apply {" + options + "}");
  }
  // Publishes each "NAME@VERSION".
  void Have(const Ids& ids);
  // Publishes and releases each in turn.
  void HaveReleased(const Ids& ids);

  Registry::Written Rollout(const Ids& ids, const std::string& more = "");
  Registry::Written Release(const Ids& ids, const std::string& more = "");
  Registry::Written Promote(const std::string& name, const std::string& more = "");
  Registry::Written Rollback(const std::string& name, const std::string& more = "");
  Registry::Written Disable(const std::string& name, const std::string& more = "");
  Registry::Written Enable(const std::string& name, const std::string& more = "");

  absl::StatusOr<v1::ResolveResponse> Resolve(const v1::ResolveRequest& request) const;
  // What a user gets, such as "a@1.0.0 b@2.0.0".
  std::string Served(const std::string& user = "", const std::string& more = "") const;
  // The different answers that a few hundred users get.
  std::vector<std::string> AllServed(const std::string& more = "") const;
  uint64_t Revision() const { return registry->snapshot()->revision(); }

  const Caller caller{"admin"};
  std::atomic<uint64_t> moments = 0;
  test::ScratchFolder scratch;
  std::unique_ptr<storage::Store> store;
  std::unique_ptr<Registry> registry;
};

}  // namespace skilld::registry
