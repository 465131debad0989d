#include "storage/store.h"

#include <fstream>
#include <map>

#include "proto/digest.h"
#include "tests/storage/faulty_disk.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/seeds.h"
#include "tests/support/status_matchers.h"

namespace skilld::storage {
namespace {

namespace fs = std::filesystem;
using test::Fails;
using testing::ElementsAre;

store::Change Change(uint64_t revision, const std::vector<std::string>& keys) {
  store::Change change;
  change.mutable_stamp()->set_revision(revision);
  change.set_id(revision * 7);
  for (const std::string& key : keys) {
    store::Record& record = *change.add_puts();
    record.set_key(key);
    record.set_link(std::to_string(revision));
  }
  return change;
}

std::vector<std::string> Keys(const View& view, const Range& range) {
  std::vector<std::string> keys;
  EXPECT_OK(view.Scan(range, [&](store::Record& record) {
    keys.push_back(record.key());
    return true;
  }));
  return keys;
}

class StoreTest : public testing::Test {
 protected:
  void SetUp() override { ASSERT_OK(Reopen()); }

  absl::Status Reopen() {
    store.reset();
    ASSIGN_OR_RETURN(store, Store::Open(path, disk.env()));
    return absl::OkStatus();
  }

  uint64_t Revision() const { return store->Read()->head().revision; }

  absl::Status Append(const std::vector<std::string>& keys, Urgency urgency = Urgency::kNormal) {
    return store->Commit(Change(Revision() + 1, keys), urgency);
  }

  // Leaves ten changes in tables and ten more in the write-ahead log.
  void FillAndClose() {
    for (int i = 0; i < 20; ++i) {
      if (i == 10) {
        ASSERT_OK(Reopen());
      }
      ASSERT_OK(Append({fmt::format("key{}", i)}));
    }
    store.reset();
  }

  fs::path Largest(std::string_view extension) const {
    fs::path largest;
    for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
      if (entry.path().extension() != extension) continue;
      if (largest.empty() || entry.file_size() > fs::file_size(largest)) largest = entry;
    }
    return largest;
  }

  std::map<fs::path, std::string> Files() const {
    std::map<fs::path, std::string> files;
    for (const fs::path& file : fs::directory_iterator(path)) files[file] = test::ReadFile(file);
    return files;
  }

  test::ScratchFolder scratch;
  fs::path path = scratch.path() / "store";
  test::FaultyDisk disk;
  std::unique_ptr<Store> store;
};

TEST_F(StoreTest, ACommitIsThereAfterReopening) {
  store::Change change = Change(1, {"a", "b"});
  change.set_request_id("first");
  ASSERT_OK(store->Commit(change, Urgency::kNormal));
  change = Change(2, {"c"});
  change.add_deletes("a");
  ASSERT_OK(store->Commit(change, Urgency::kNormal));

  ASSERT_OK(Reopen());
  const auto view = store->Read();
  EXPECT_EQ(view->head().revision, 2);
  EXPECT_EQ(view->head().id, 14);
  EXPECT_THAT(Keys(*view, {}), ElementsAre("b", "c"));
  EXPECT_EQ((*view->FindRequest("first"))->stamp().revision(), 1);
  EXPECT_FALSE(*view->FindRequest("second"));
  EXPECT_THAT((*view->GetChange(2))->deletes(), ElementsAre("a"));
}

TEST_F(StoreTest, ACommitThatIsNotNextConflicts) {
  ASSERT_OK(Append({"a"}));
  EXPECT_THAT(store->Commit(Change(1, {"b"}), Urgency::kNormal), Fails(Code::kAborted, ""));
  EXPECT_THAT(store->Commit(Change(3, {"b"}), Urgency::kNormal), Fails(Code::kAborted, ""));
  EXPECT_THAT(Keys(*store->Read(), {}), ElementsAre("a"));
}

TEST_F(StoreTest, AViewDoesNotSeeLaterCommits) {
  ASSERT_OK(Append({"a"}));
  const auto view = store->Read();
  ASSERT_OK(Append({"a", "b"}));
  EXPECT_EQ((*view->Get("a"))->link(), "1");
  EXPECT_FALSE(*view->Get("b"));
}

TEST_F(StoreTest, AScanKeepsToItsPrefixInBothDirections) {
  ASSERT_OK(Append({"a", "b/1", "b/12", "b/2", "b/报", "b0"}));
  const auto view = store->Read();
  EXPECT_THAT(Keys(*view, {"b/", "1"}), ElementsAre("b/12", "b/2", "b/报"));
  EXPECT_THAT(Keys(*view, {"b/", "", true}), ElementsAre("b/报", "b/2", "b/12", "b/1"));
  EXPECT_THAT(Keys(*view, {"b/", "12", true}), ElementsAre("b/1"));
}

TEST_F(StoreTest, ABlobIsCheckedAgainstItsDigest) {
  const std::string good = Digest("good");
  const std::string bad = Digest("bad");
  ASSERT_OK(store->PutBlobs(std::vector<Blob>{{good, "good"}, {bad, "other"}}));
  EXPECT_EQ(*store->GetBlob(good), "good");
  EXPECT_THAT(store->GetBlob(bad), Fails(Code::kDataLoss, bad));
  EXPECT_THAT(store->GetBlob(Digest("absent")), Fails(Code::kDataLoss, "missing"));
}

TEST_F(StoreTest, OpeningFinishesAnErasureThatACrashCutShort) {
  const std::string secret = "q7Zk2Xw9Lp4Rv8Tn";
  const std::string digest = Digest(secret);
  ASSERT_OK(store->PutBlobs(std::vector<Blob>{{digest, secret}}));
  ASSERT_OK(Append({"a"}));
  ASSERT_OK(Reopen());
  store::Change change = Change(2, {"a"});
  change.add_erased_blobs(digest);
  ASSERT_OK(store->Commit(change, Urgency::kNormal));
  ASSERT_TRUE(test::FolderHolds(path, secret));
  ASSERT_OK(Reopen());
  EXPECT_FALSE(test::FolderHolds(path, secret));
}

TEST_F(StoreTest, ANewerFormatIsRefused) {
  FillAndClose();
  scratch.Write("store/FORMAT", "2\n");
  EXPECT_THAT(Reopen(), Fails(Code::kFailedPrecondition, "has format 2"));
}

TEST_F(StoreTest, AStoreThatLacksAFileIsRefused) {
  FillAndClose();
  for (const fs::path& file : {path / "FORMAT", path / "ACKNOWLEDGED", path / "CURRENT",
                               Largest(".sst"), Largest(".log")}) {
    fs::rename(file, scratch.path() / "away");
    EXPECT_THAT(Reopen(), Fails(Code::kDataLoss, "")) << file;
    fs::rename(scratch.path() / "away", file);
  }
  ASSERT_OK(Reopen());
  EXPECT_EQ(Revision(), 20);
}

TEST_F(StoreTest, ACutLogIsRefusedAndLeftAsItWas) {
  FillAndClose();
  fs::resize_file(Largest(".log"), fs::file_size(Largest(".log")) - 1);
  const auto before = Files();
  EXPECT_THAT(Reopen(), Fails(Code::kDataLoss, "ends at revision 19, but revision 20"));
  EXPECT_TRUE(Files() == before);
}

TEST_F(StoreTest, AFlippedByteNeverOpensAsPartOfTheStore) {
  FillAndClose();
  fs::remove(path / "RESERVE");
  const auto whole = Files();
  std::vector<fs::path> targets = {Largest(".log"), Largest(".sst")};
  for (const auto& [file, content] : whole) {
    if (file.filename().string().starts_with("MANIFEST")) targets.push_back(file);
  }
  for (int seed = 0; seed < test::Seeds(90); ++seed) {
    std::mt19937 random(seed);
    const fs::path& target = targets[seed % targets.size()];
    store.reset();
    fs::remove_all(path);
    for (auto [file, content] : whole) {
      if (file == target) {
        char& byte = content[random() % content.size()];
        byte = static_cast<char>(byte ^ (1 << random() % 8));
      }
      scratch.Write(file, content);
    }
    // A few bytes of a table, such as its footer's padding, mean nothing.
    if (const absl::Status opened = Reopen(); opened.ok()) {
      EXPECT_EQ(Keys(*store->Read(), {}).size(), 20) << seed << target;
      EXPECT_TRUE(*store->Read()->GetChange(1)) << seed << target;
    } else {
      EXPECT_THAT(opened, Fails(Code::kDataLoss, "")) << seed << target;
    }
  }
}

TEST_F(StoreTest, AfterAWriteWithAnUnknownOutcomeItStopsWritingAndStillReads) {
  ASSERT_OK(Append({"a"}));
  disk.LosePowerAfter(1);
  EXPECT_THAT(Append({"b"}), Fails(Code::kUnknown, "may or may not be stored"));
  disk.LosePowerAfter(1000);
  EXPECT_THAT(Append({"c"}), Fails(Code::kFailedPrecondition, "restart skilld"));
  EXPECT_THAT(Keys(*store->Read(), {}), ElementsAre("a"));
}

TEST_F(StoreTest, OnAFullDiskOnlyUrgentCommitsPassAndTheyGetTheReserve) {
  disk.SetFreeBytes(0);
  EXPECT_THAT(Append({"a"}), Fails(Code::kResourceExhausted, "disk is full"));
  EXPECT_TRUE(fs::exists(path / "RESERVE"));
  EXPECT_OK(Append({"b"}, Urgency::kUrgent));
  EXPECT_FALSE(fs::exists(path / "RESERVE"));

  disk.SetFreeBytes(uint64_t{1} << 30U);
  EXPECT_OK(Append({"c"}));
  EXPECT_TRUE(fs::exists(path / "RESERVE"));
  EXPECT_THAT(Keys(*store->Read(), {}), ElementsAre("b", "c"));
}

TEST_F(StoreTest, AfterAPowerCutEveryAcknowledgedChangeIsThereAndNoneIsHalfThere) {
  const auto content = [](uint64_t revision) {
    return std::string(revision * 7919 % 70'000, 'x') + std::to_string(revision);
  };
  for (int seed = 0; seed < test::Seeds(60); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    uint64_t acknowledged = Revision();
    // Some cuts come while the store is recovering from the one before.
    disk.LosePowerAfter(static_cast<int>(random() % (seed % 3 == 0 ? 80 : 20)));
    for (bool up = seed % 3 != 0 || Reopen().ok(); up; acknowledged += up ? 1 : 0) {
      const std::string blob = content(acknowledged + 1);
      const std::string digest = Digest(blob);
      up = store->PutBlobs(std::vector<Blob>{{digest, blob}}).ok() && Append({"a", "z"}).ok();
    }
    store.reset();
    disk.Reboot(random);

    ASSERT_OK(Reopen());
    ASSERT_THAT(Revision(), testing::AnyOf(acknowledged, acknowledged + 1));
    if (Revision() == 0) continue;
    for (const char* key : {"a", "z"}) {
      EXPECT_EQ((*store->Read()->Get(key))->link(), std::to_string(Revision()));
    }
    EXPECT_OK(store->GetBlob(Digest(content(Revision()))));
  }
  EXPECT_GT(Revision(), 0);
}

}  // namespace
}  // namespace skilld::storage
