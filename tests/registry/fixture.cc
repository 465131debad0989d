#include "tests/registry/fixture.h"

#include <random>
#include <set>

#include <absl/strings/str_split.h>

#include "router/encode.h"

namespace skilld::registry {
namespace {

std::pair<std::string, std::string> Split(const std::string& id) { return absl::StrSplit(id, '@'); }

Text Naming(const std::vector<std::string>& ids, std::string more) {
  for (const std::string& id : ids) {
    more += fmt::format(" skills {{name: '{}' version: '{}'}}", Split(id).first, Split(id).second);
  }
  return {more};
}

Text Naming(const std::string& name, const std::string& more) {
  return {fmt::format("name: '{}' {}", name, more)};
}

}  // namespace

Files Skill(const std::string& id, const std::string& description, const std::string& fields) {
  const auto [name, version] = Split(id);
  return {{name + "/SKILL.md",
           fmt::format("---\nname: {}\n{}\ndescription: {}\n{}\n---\nDo it.\n", name,
                       version.empty() ? "" : "version: " + version,
                       description.empty() ? "This is " + id : description, fields)}};
}

Files operator+(Files left, Files right) {
  right.merge(left);
  return right;
}

void RegistryTest::Restart() {
  registry.reset();
  store.reset();
  store = storage::Store::Open(scratch.path() / "store").value();
  const auto now = [this] {
    const uint64_t count = ++moments;
    std::mt19937_64 random(count);
    Moment moment{.change_id = random(), .salt = random()};
    moment.time.set_seconds(static_cast<int64_t>(count));
    return moment;
  };
  registry = Registry::Open(*store, {.now = now}).value();
}

void RegistryTest::StartAfresh() {
  registry.reset();
  store.reset();
  std::filesystem::remove_all(scratch.path() / "store");
  Restart();
}

Published RegistryTest::Publish(const Files& files, const std::string& more) {
  v1::PublishRequest request = Text{"done: true " + more};
  for (const auto& [path, content] : files) {
    v1::FileChunk& chunk = *request.add_files();
    chunk.set_package(path.substr(0, path.find('/')));
    chunk.set_path(path.substr(path.find('/') + 1));
    chunk.set_content(content);
  }
  Upload upload;
  Published published{upload.Add(std::move(request))};
  if (published.status.ok()) {
    published.status = registry->Publish(caller, std::move(upload), published.reply);
  }
  return published;
}

void RegistryTest::Have(const Ids& ids) {
  for (const std::string& id : ids) ASSERT_OK(Publish(Skill(id)).status);
}

void RegistryTest::HaveReleased(const Ids& ids) {
  for (const std::string& id : ids) ASSERT_OK(Publish(Skill(id), "release: true").status);
}

Registry::Written RegistryTest::Rollout(const Ids& ids, const std::string& more) {
  return registry->StartRollout(caller, Naming(ids, more));
}

Registry::Written RegistryTest::Release(const Ids& ids, const std::string& more) {
  return registry->Release(caller, Naming(ids, more));
}

Registry::Written RegistryTest::Promote(const std::string& name, const std::string& more) {
  return registry->Promote(caller, Naming(name, more));
}

Registry::Written RegistryTest::Rollback(const std::string& name, const std::string& more) {
  return registry->Rollback(caller, Naming(name, more));
}

Registry::Written RegistryTest::Disable(const std::string& name, const std::string& more) {
  return registry->Disable(caller, Naming(name, more));
}

Registry::Written RegistryTest::Enable(const std::string& name, const std::string& more) {
  return registry->Enable(caller, Naming(name, more));
}

absl::StatusOr<v1::ResolveResponse> RegistryTest::Resolve(const v1::ResolveRequest& request) const {
  ASSIGN_OR_RETURN(const std::string bytes, router::EncodeResolve(*registry->snapshot(), request));
  v1::ResolveResponse reply;
  EXPECT_TRUE(reply.ParseFromString(bytes));
  return reply;
}

std::string RegistryTest::Served(const std::string& user, const std::string& more) const {
  v1::ResolveRequest request = Text{more};
  request.set_user_id(user);
  const absl::StatusOr<v1::ResolveResponse> reply = Resolve(request);
  if (!reply.ok()) return absl::StatusCodeToString(reply.status().code());
  std::string served;
  for (const v1::Skill& skill : reply->skills()) {
    served += fmt::format("{}{}@{}", served.empty() ? "" : " ", skill.name(), skill.version());
  }
  return served;
}

std::vector<std::string> RegistryTest::AllServed(const std::string& more) const {
  std::set<std::string> all;
  for (int user = 0; user < 300; ++user) all.insert(Served(std::to_string(user), more));
  return {all.begin(), all.end()};
}

}  // namespace skilld::registry
