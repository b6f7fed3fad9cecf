#pragma once

#include <string>
#include <vector>

#include "formats/files.h"
#include "formats/json.h"

// A job's folder holds all that its document names. With job.toml written into it, it is what the command
// line reads.
namespace heavyspot {

/// Every file in and below `folder` but unfinished ones, by its name from there.
[[nodiscard]] std::vector<std::string> files_in(const Path& folder);

/// The files that a document names. Throws for a name that leaves the folder.
[[nodiscard]] std::vector<std::string> files_named(Json document, const Path& folder);

/// Where to keep an upload called `name`, without replacing anything.
[[nodiscard]] Path place_for_upload(const Path& folder, const std::string& name);

/// A document, written as job.toml and rotor.toml.
class WrittenJob {
 public:
  WrittenJob(Json document, Path folder);

  [[nodiscard]] Path path() const { return folder_ / "job.toml"; }
  [[nodiscard]] Path rotor_path() const { return folder_ / "rotor.toml"; }

  /// `message` without the folder, the file and the line, and `at`, the place in the document that they
  /// meant.
  [[nodiscard]] Json locate(std::string message) const;

 private:
  Path folder_;
  std::vector<Json> job_places_;
  std::vector<Json> rotor_places_;
};

/// Copies a finished job into `to`/history, for another to learn from. Returns its name from `to`.
[[nodiscard]] std::string copy_into_history(Json document, const Path& from, const Path& to);

}  // namespace heavyspot
