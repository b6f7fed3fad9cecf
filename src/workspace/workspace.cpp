#include "workspace/workspace.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/core.h>

#include "core/text.h"
#include "workspace/schema.h"

namespace heavyspot {
namespace {

template <class... Values>
SQLite::Statement statement(SQLite::Database& database, const std::string& sql, const Values&... values) {
  SQLite::Statement prepared(database, sql);
  if constexpr (sizeof...(values) > 0) SQLite::bind(prepared, values...);
  return prepared;
}

/// Returns how many rows changed.
template <class... Values>
int change(SQLite::Database& database, const std::string& sql, const Values&... values) {
  try {
    return statement(database, sql, values...).exec();
  } catch (const SQLite::Exception& error) {
    throw BadInput(code::bad_file, fmt::format("cannot save to the workspace: {}", error.what()));
  }
}

/// The row that `sql` selects by its one parameter.
SQLite::Statement row_of(SQLite::Database& database, std::string_view what, const std::string& sql, Id id) {
  SQLite::Statement query = statement(database, sql, id);
  if (!query.executeStep())
    throw BadInput(code::not_found, fmt::format("the workspace has no {} {}", what, id));
  return query;
}

Json rows_of(SQLite::Database& database, const std::string& sql) {
  Json rows = Json::array();
  for (SQLite::Statement query(database, sql); query.executeStep();) {
    Json& row = rows.emplace_back();
    for (int c = 0; c < query.getColumnCount(); ++c) {
      const SQLite::Column column = query.getColumn(c);
      row[column.getName()] = column.isInteger() ? Json(column.getInt64()) : Json(column.getString());
    }
  }
  return rows;
}

std::string machine_name_from(const std::string& typed) {
  if (trim(typed).empty()) throw BadInput(code::bad_value, "give the machine a name");
  return std::string(trim(typed));
}

Path made_folder(const Path& root) {
  std::filesystem::create_directories(root / "jobs");
  return std::filesystem::canonical(root);
}

}  // namespace

Workspace::Workspace(const Path& root)
    : root_(made_folder(root)), database_(open_database(root_ / "workspace.sqlite")) {}

Workspace::~Workspace() = default;

Path Workspace::job_folder(Id job) const {
  static_cast<void>(revision_of(job));
  Path folder = root_ / "jobs" / std::to_string(job);
  std::filesystem::create_directory(folder);
  return folder;
}

Json Workspace::contents() const {
  const std::scoped_lock lock(mutex_);
  return {{"machines", rows_of(*database_, "SELECT id, name, deleted FROM machines ORDER BY id DESC")},
          {"jobs", rows_of(*database_,
                           "SELECT id, machine, CAST(document->>'title' AS TEXT) AS title, "
                           "ifnull(document->>'method', 'influence') AS method, outcome, changed, deleted, "
                           "(SELECT count(*) FROM runs WHERE job = id) AS runs FROM jobs ORDER BY id DESC")},
          {"coefficients", rows_of(*database_,
                                   "SELECT id, machine, title, changed, deleted FROM coefficients "
                                   "ORDER BY id DESC")}};
}

void Workspace::set_deleted(Kind kind, Id id, bool is_deleted) {
  const std::scoped_lock lock(mutex_);
  const std::string& table = stored_kind_names.at(static_cast<std::size_t>(kind));
  if (change(*database_, "UPDATE " + table + " SET deleted = ? WHERE id = ?", is_deleted ? 1 : 0, id) == 0)
    throw BadInput(code::not_found, fmt::format("the workspace's {} have no number {}", table, id));
}

void Workspace::erase_job(Id job) {
  const Path folder = job_folder(job);
  const std::scoped_lock lock(mutex_);
  if (change(*database_, "DELETE FROM jobs WHERE id = ? AND deleted", job) == 0)
    throw BadInput(code::edit_conflict, "this job is in use: only a deleted job can be erased");
  std::filesystem::remove_all(folder);
}

Id Workspace::machine_named(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  const std::string trimmed = machine_name_from(name);
  SQLite::Statement known =
      statement(*database_, "SELECT id FROM machines WHERE name = ? COLLATE NOCASE AND NOT deleted", trimmed);
  if (known.executeStep()) return known.getColumn(0).getInt64();
  change(*database_, "INSERT INTO machines (name) VALUES (?)", trimmed);
  return database_->getLastInsertRowid();
}

void Workspace::rename_machine(Id machine, const std::string& from, const std::string& to) {
  const std::scoped_lock lock(mutex_);
  if (change(*database_, "UPDATE machines SET name = ? WHERE id = ? AND name = ?", machine_name_from(to),
             machine, from) == 0) {
    throw BadInput(code::edit_conflict, "this machine was renamed in another tab: reload the page");
  }
}

void Workspace::write_document(Id job, Json document) {
  if (!document.is_object() || !document.value("run", Json::array()).is_array())
    throw BadInput(code::bad_value, "a job is a table of keys, with its runs in a list");
  change(*database_, "DELETE FROM runs WHERE job = ?", job);
  int position = 0;
  for (const Json& run : document["run"])
    change(*database_, "INSERT INTO runs VALUES (?, ?, ?)", job, position++, run.dump());
  document.erase("run");
  change(*database_, "UPDATE jobs SET document = ?, changed = unixepoch() WHERE id = ?", document.dump(),
         job);
}

Id Workspace::add_job(Id machine, const Json& document) {
  const std::scoped_lock lock(mutex_);
  SQLite::Transaction transaction(*database_);
  row_of(*database_, "machine", "SELECT id FROM machines WHERE id = ?", machine);
  change(*database_, "INSERT INTO jobs (machine) VALUES (?)", machine);
  const Id job = database_->getLastInsertRowid();
  write_document(job, document);
  transaction.commit();
  return job;
}

StoredJob Workspace::job(Id job) const {
  const std::scoped_lock lock(mutex_);
  const SQLite::Statement row = row_of(*database_, "job",
                                       "SELECT machine, name, revision, document, confirmed FROM jobs "
                                       "JOIN machines ON machines.id = machine WHERE jobs.id = ?",
                                       job);
  StoredJob stored{job,
                   row.getColumn(0).getInt64(),
                   row.getColumn(1).getString(),
                   row.getColumn(2).getInt64(),
                   Json::parse(row.getColumn(3).getString()),
                   row.getColumn(4).getString()};
  SQLite::Statement runs =
      statement(*database_, "SELECT document FROM runs WHERE job = ? ORDER BY position", job);
  while (runs.executeStep()) stored.document["run"].push_back(Json::parse(runs.getColumn(0).getString()));
  return stored;
}

std::int64_t Workspace::revision_of(Id job) const {
  const std::scoped_lock lock(mutex_);
  return row_of(*database_, "job", "SELECT revision FROM jobs WHERE id = ?", job).getColumn(0).getInt64();
}

std::int64_t Workspace::save_job(Id job, std::int64_t revision, const Json& document) {
  static_cast<void>(revision_of(job));
  const std::scoped_lock lock(mutex_);
  SQLite::Transaction transaction(*database_);
  if (change(*database_,
             "UPDATE jobs SET revision = revision + 1, outcome = '' WHERE id = ? AND revision = ?", job,
             revision) == 0) {
    throw BadInput(code::edit_conflict, "this job was changed in another tab, so this edit was not saved");
  }
  write_document(job, document);
  transaction.commit();
  return revision + 1;
}

void Workspace::confirm_geometry(Id job, const std::string& words) {
  const std::scoped_lock lock(mutex_);
  change(*database_, "UPDATE jobs SET confirmed = ? WHERE id = ?", words, job);
}

void Workspace::set_outcome(Id job, std::int64_t revision, const std::string& outcome) {
  const std::scoped_lock lock(mutex_);
  change(*database_, "UPDATE jobs SET outcome = ?1 WHERE id = ?2 AND revision = ?3 AND outcome <> ?1",
         outcome, job, revision);
}

Id Workspace::add_coefficients(Id job, const std::string& text) {
  const std::scoped_lock lock(mutex_);
  change(*database_,
         "INSERT INTO coefficients (machine, title, text) "
         "SELECT machine, ifnull(document->>'title', ''), ? FROM jobs WHERE id = ?",
         text, job);
  return database_->getLastInsertRowid();
}

std::string Workspace::coefficients(Id id) const {
  const std::scoped_lock lock(mutex_);
  return row_of(*database_, "coefficients", "SELECT text FROM coefficients WHERE id = ?", id)
      .getColumn(0)
      .getString();
}

}  // namespace heavyspot
