#pragma once

#include <memory>

#include "formats/files.h"

namespace SQLite {
class Database;
}

namespace heavyspot {

/// The workspace's database at the newest schema, locked against every other process.
[[nodiscard]] std::unique_ptr<SQLite::Database> open_database(const Path& path);

}  // namespace heavyspot
