#pragma once

#include "formats/columns/roles.h"
#include "formats/delimited/head.h"
#include "formats/table_source.h"

namespace heavyspot::delimited {

/// All that must be known to read a table's rows.
struct Form {
  Dialect dialect;
  Head head;
  columns::Roles roles;
};

struct Body {
  TableRows rows;
  bool is_damaged = false;  ///< If so, rows after the damage may be missing
};

/// Reads whole lines on all cores.
[[nodiscard]] Body read_body(const Form& form, std::string_view lines);

}  // namespace heavyspot::delimited
