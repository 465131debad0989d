#pragma once

#include <cstddef>

// The limits that callers are promised. Input past one is refused.
namespace skilld::limits {

inline constexpr size_t kKiB = 1024;
inline constexpr size_t kMiB = 1024 * kKiB;

inline constexpr size_t kPackageBytes = 64 * kMiB;
inline constexpr size_t kPackageFiles = 4096;
inline constexpr size_t kPathBytes = 1024;
inline constexpr size_t kPackagePathBytes = kMiB;  // All of a package's paths together.
inline constexpr size_t kDefinitionFileBytes = kMiB;
inline constexpr size_t kDefinitionBytes = 2 * kMiB;  // Once parsed, with YAML aliases expanded.
inline constexpr size_t kNesting = 64;

// A library's manifest or table of cases, and a file of function declarations.
inline constexpr size_t kLibraryFileBytes = 16 * kMiB;
inline constexpr size_t kCatalogBytes = 128 * kMiB;

inline constexpr size_t kArchiveBytes = 128 * kMiB;    // Packed or unpacked.
inline constexpr size_t kArchiveEntries = 100'000;     // Files and folders.
inline constexpr size_t kArchiveRatio = 200;           // Of unpacked to packed size,
inline constexpr size_t kArchiveRatioFrom = 8 * kMiB;  // once this much is unpacked.

inline constexpr size_t kPublishBytes = 1024 * kMiB;
inline constexpr size_t kPublishPackages = 100'000;

inline constexpr size_t kNameCharacters = 128;
inline constexpr size_t kNamesPerRequest = 1000;
inline constexpr size_t kBatchRequests = 1000;
inline constexpr size_t kFilterTags = 64;
inline constexpr size_t kStages = 20;
inline constexpr size_t kReasonBytes = kKiB;
inline constexpr size_t kIdBytes = 256;  // A request_id or on_behalf_of.

// What a stock gRPC client accepts, and the size that streams and pages aim for.
inline constexpr size_t kMessageBytes = 4 * kMiB;
inline constexpr size_t kChunkBytes = kMiB;

}  // namespace skilld::limits
