#include "workspace/schema.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include <array>

#include "core/errors.h"

namespace heavyspot {
namespace {

/// Entry n takes the schema from version n to n + 1. Add entries, change none, and store a sample of each
/// version in tests/workspace/samples.
constexpr std::array migrations{R"(
  CREATE TABLE machines (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0);
  CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    machine INTEGER NOT NULL REFERENCES machines,
    document TEXT NOT NULL DEFAULT '{}',
    revision INTEGER NOT NULL DEFAULT 1,
    confirmed TEXT NOT NULL DEFAULT '',
    outcome TEXT NOT NULL DEFAULT '',
    changed INTEGER NOT NULL DEFAULT (unixepoch()),
    deleted INTEGER NOT NULL DEFAULT 0);
  CREATE TABLE runs (
    job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    position INTEGER NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (job, position));
  CREATE TABLE coefficients (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    machine INTEGER NOT NULL REFERENCES machines,
    title TEXT NOT NULL,
    text TEXT NOT NULL,
    changed INTEGER NOT NULL DEFAULT (unixepoch()),
    deleted INTEGER NOT NULL DEFAULT 0);
)"};

void migrate(SQLite::Database& database) {
  SQLite::Transaction transaction(database);
  const std::size_t version = database.execAndGet("PRAGMA user_version").getUInt();
  if (version > migrations.size()) {
    throw BadInput(code::bad_file, fmt::format("{}: a newer Heavyspot wrote this workspace: install that one",
                                               database.getFilename()));
  }
  for (std::size_t step = version; step < migrations.size(); ++step) database.exec(migrations.at(step));
  database.exec(fmt::format("PRAGMA user_version = {}", migrations.size()));
  transaction.commit();
}

}  // namespace

std::unique_ptr<SQLite::Database> open_database(const Path& path) {
  try {
    auto database =
        std::make_unique<SQLite::Database>(path.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
    // The lock keeps a second station from sharing the jobs' folders.
    database->exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON");
    migrate(*database);
    return database;
  } catch (const SQLite::Exception& error) {
    throw BadInput(
        code::bad_file,
        fmt::format("cannot open '{}': {}", path.string(),
                    error.getErrorCode() == SQLITE_BUSY
                        ? "another station is using it; go to that one, or give another --workspace"
                        : error.what()));
  }
}

}  // namespace heavyspot
