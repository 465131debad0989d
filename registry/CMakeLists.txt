skilld_library(registry
  SOURCES catalog.cc draft.cc lookup.cc manifest.cc publish.cc records.cc registry.cc rollback.cc rollout.cc
          rollout_queries.cc skill_queries.cc upload.cc writer.cc
  PUBLIC absl::node_hash_map skilld_storage skilld_router skilld_authoring
  PRIVATE absl::random_random)
