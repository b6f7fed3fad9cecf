#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "core/errors.h"
#include "formats/files.h"
#include "formats/json.h"

namespace SQLite {
class Database;
}

namespace heavyspot {

namespace code {
inline constexpr Code not_found{"not-found"};
inline constexpr Code edit_conflict{"edit-conflict"};
}  // namespace code

using Id = std::int64_t;

struct StoredJob {
  Id id = 0;
  Id machine = 0;
  std::string machine_name;
  std::int64_t revision = 0;  ///< Counts the saves
  Json document;              ///< The keys of a job file, with the rotor's own in place of its path
  std::string confirmed;      ///< The geometry that somebody checked at the machine, in words
};

/// Machines, jobs, runs and saved coefficients in SQLite, with a folder of recordings for each job. Any
/// thread may call it, and each call is one transaction.
class Workspace {
 public:
  enum class Kind { machine, job, coefficients };

  /// Makes the folder and the database if they are new, and brings an older schema up to date.
  explicit Workspace(const Path& root);
  ~Workspace();

  [[nodiscard]] const Path& root() const { return root_; }
  /// Where a job's recordings lie. Its document names them relative to this. Throws if there is no such job.
  [[nodiscard]] Path job_folder(Id job) const;

  /// `machines`, `jobs` and `coefficients`, newest first, the deleted ones too.
  [[nodiscard]] Json contents() const;
  /// Nothing is removed, so that this can be undone.
  void set_deleted(Kind kind, Id id, bool is_deleted);
  /// Removes a deleted job for good, with its recordings.
  void erase_job(Id job);

  /// The machine of this name, which is added if there is none.
  Id machine_named(const std::string& name);
  /// Throws `edit_conflict` unless the machine is still called `from`.
  void rename_machine(Id machine, const std::string& from, const std::string& to);

  Id add_job(Id machine, const Json& document);
  [[nodiscard]] StoredJob job(Id job) const;
  [[nodiscard]] std::int64_t revision_of(Id job) const;
  /// Returns the new revision. Throws `edit_conflict` if `revision` is no longer the latest.
  std::int64_t save_job(Id job, std::int64_t revision, const Json& document);
  void confirm_geometry(Id job, const std::string& words);
  /// A few words on a revision's answer, for the list of jobs. The next save clears them.
  void set_outcome(Id job, std::int64_t revision, const std::string& outcome);

  Id add_coefficients(Id job, const std::string& text);
  [[nodiscard]] std::string coefficients(Id id) const;

 private:
  void write_document(Id job, Json document);

  Path root_;
  mutable std::mutex mutex_;
  std::unique_ptr<SQLite::Database> database_;
};

inline const std::vector<std::string> stored_kind_names{"machines", "jobs", "coefficients"};

}  // namespace heavyspot
