skilld_library(registry
  SOURCES advance.cc apply/apply.cc apply/plan.cc apply/prune.cc breach.cc carry.cc catalog.cc
          dependencies.cc draft.cc item.cc links.cc lookup.cc manifest.cc publish.cc purge.cc
          records.cc registry.cc registry_publish.cc renames.cc rollback.cc rollout.cc
          rollout_queries.cc schedule.cc skill_queries.cc submission.cc switches.cc undo.cc upload.cc
          writer.cc
  PUBLIC absl::node_hash_map skilld_storage skilld_router skilld_authoring
  PRIVATE absl::random_random)
