#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include <absl/status/statusor.h>

namespace skilld::server {

// A server's folder, held against other servers for as long as this object lives.
class DataFolder {
 public:
  // On the first start, makes the folder and its admin token.
  static absl::StatusOr<std::unique_ptr<DataFolder>> Open(const std::filesystem::path& path);

  DataFolder(const DataFolder&) = delete;
  DataFolder& operator=(const DataFolder&) = delete;
  ~DataFolder();

  std::filesystem::path store_path() const { return path_ / "store"; }
  std::filesystem::path token_path() const;
  const std::string& admin_token() const { return admin_token_; }

 private:
  DataFolder(std::filesystem::path path, int descriptor);

  absl::Status WriteNewToken() const;
  absl::Status ReadToken();

  const std::filesystem::path path_;
  const int descriptor_;
  std::string admin_token_;
};

}  // namespace skilld::server
