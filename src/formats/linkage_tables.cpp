#include "formats/linkage_tables.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "core/text.h"
#include "formats/delimited/row_reader.h"
#include "signal/channel_names.h"

namespace heavyspot::linkage {
namespace {

constexpr std::size_t most_table_bytes = 256U << 20U;

/// Doubles, as a recording's floats would round away an encoder's last bits.
struct Column {
  Channel heading;
  std::vector<double> values;

  [[nodiscard]] bool is_named(std::initializer_list<std::string_view> names) const {
    const auto words = words_of(split_heading(heading.name).name);
    return std::ranges::find_first_of(words, names) != words.end();
  }
};

std::optional<double> angle_unit(std::string_view text) {
  const std::string word = lower(text);
  if (word == "rad" || word == "radian" || word == "radians") return 1;
  if (word == "deg" || word == "degree" || word == "degrees" || word == "°") return radians(1);
  return std::nullopt;
}

/// A recording's head allows two things that these tables cannot: a damaged first row, and a row of degrees
/// and newton metres that passes for the names.
void review_head(std::string_view text, const delimited::Dialect& dialect, delimited::Head& head) {
  delimited::Cells above;
  delimited::Cells last;
  std::size_t last_line = 0;
  for (std::size_t line = 1; line < head.first_line; ++line) {
    const std::string_view words = delimited::take_line(text);
    delimited::Cells cells = delimited::split_cells(words, dialect.separator);
    if (words.starts_with("# ") ||
        std::ranges::all_of(cells, [](const std::string& cell) { return cell.empty(); }))
      continue;
    above = std::exchange(last, std::move(cells));
    last_line = line;
  }
  const bool holds_units = std::ranges::any_of(
      head.headings, [](const Channel& heading) { return angle_unit(heading.name).has_value(); });
  for (std::size_t f = 0; f < dialect.fields.size(); ++f) {
    const delimited::Field& field = dialect.fields[f];
    Channel& heading = head.headings[f];
    if (field.value_in(last) && !above.empty() && heading.name != delimited::cell_at(last, field.column)) {
      throw BadInput(
          code::bad_file,
          fmt::format("line {} is not a whole row of numbers: correct or delete that line", last_line));
    }
    if (holds_units) heading = {std::string(delimited::cell_at(above, field.column)), heading.name};
  }
}

std::vector<Column> columns_in(std::string_view text, Warnings& warnings) {
  const delimited::Dialect dialect = delimited::find_dialect(text);
  delimited::Head head = delimited::read_head(text, dialect);
  review_head(text, dialect, head);
  append(warnings, head.warnings);
  std::vector<Column> columns;
  for (const Channel& heading : head.headings) columns.push_back({heading});
  delimited::RowReader reader(dialect, head, head.body);
  for (std::vector<double> row(columns.size()); reader.next(row);) {
    if (reader.damage()) throw BadInput(code::bad_file, *reader.damage() + ": correct or delete that line");
    for (std::size_t c = 0; c < row.size(); ++c) columns[c].values.push_back(row[c]);
  }
  if (reader.damaged_lines() > 0)
    warnings.push_back(
        {delimited::lines_skipped, *reader.damage() + ": the table is taken to end before it"});
  return columns;
}

/// `interpret(columns)`, with the file's name on every error and warning.
template <class Interpret>
auto read_columns(const Path& path, Warnings& warnings, const Interpret& interpret) {
  const std::string text = read_text(path, most_table_bytes);
  return at_place(path.string(), [&] {
    Warnings own;
    const std::vector<Column> columns = columns_in(text, own);
    append(warnings, own, path.string());
    return interpret(columns);
  });
}

/// A unit's size in SI, from its spelling.
using UnitReader = std::function<std::optional<double>(std::string_view)>;

UnitReader units_of(Dimension dimension) {
  return [dimension](std::string_view text) {
    const auto unit = find_unit(text, dimension);
    return unit ? std::optional(unit->in_si) : std::nullopt;
  };
}

/// The unit in brackets or on a row of its own, or else at the end of the name.
std::optional<double> unit_of(const Column& column, const UnitReader& read) {
  if (!column.heading.unit.empty() && column.heading.unit != "-") return read(column.heading.unit);
  const std::string_view name = column.heading.name;
  for (std::size_t at = name.find_first_of("_ /"); at != std::string::npos;
       at = name.find_first_of("_ /", at + 1)) {
    if (const auto unit = read(replace_all(std::string(name.substr(at + 1)), "_", " "))) return unit;
  }
  return std::nullopt;
}

/// The one column that passes `test`, or null.
const Column* only_column(const std::vector<Column>& columns, std::string_view what,
                          const std::function<bool(const Column&)>& test) {
  const auto first = std::ranges::find_if(columns, test);
  if (first == columns.end()) return nullptr;
  const auto second = std::find_if(first + 1, columns.end(), test);
  if (second == columns.end()) return &*first;
  throw BadInput(code::bad_file,
                 fmt::format("both {} and {} could be {}: rename or delete one",
                             in_quotes(first->heading.name), in_quotes(second->heading.name), what));
}

double length_unit(const Column& column, std::optional<Unit> given) {
  const auto stated = unit_of(column, units_of(Dimension::length));
  if (stated && given && *stated != given->in_si) {
    throw BadInput(code::bad_value, fmt::format("the heading {} disagrees with unit = \"{}\": remove one",
                                                in_quotes(column.heading.name), given->symbol));
  }
  if (stated) return *stated;
  if (given) return given->in_si;
  throw BadInput(code::bad_file,
                 "the points have no unit of length: head the columns x_mm and y_mm, or add "
                 "unit = \"mm\" under [path]");
}

std::vector<Xy> points_in(const std::vector<Column>& columns, std::optional<Unit> unit) {
  const auto axis = [&](std::string_view name) {
    return only_column(columns, name, [&](const Column& column) { return column.is_named({name}); });
  };
  const Column* x = axis("x");
  const Column* y = axis("y");
  if (x == nullptr && y == nullptr && columns.size() == 2) {
    x = &columns[0];
    y = &columns[1];
  }
  if (x == nullptr || y == nullptr)
    throw BadInput(code::bad_file,
                   "cannot tell which columns of numbers are x and y: head them x_mm and y_mm");
  if (const Column* z = axis("z");
      z != nullptr && std::ranges::count(z->values, z->values[0]) < std::ssize(z->values))
    throw BadInput(code::bad_file,
                   "z varies, but the linkage moves in a plane: delete that column to use x and y");
  const Xy scale{length_unit(*x, unit), length_unit(*y, unit)};
  std::vector<Xy> points;
  for (std::size_t i = 0; i < x->values.size(); ++i)
    points.push_back({scale.x * x->values[i], scale.y * y->values[i]});
  return points;
}

TrialLog log_in(const std::vector<Column>& columns) {
  const auto require = [&](const char* what, const char* heading,
                           std::initializer_list<std::string_view> names, const UnitReader& unit) {
    const Column* column = only_column(
        columns, what, [&](const Column& each) { return each.is_named(names) && unit_of(each, unit); });
    if (column == nullptr) {
      throw BadInput(
          code::bad_file,
          fmt::format("no column of numbers is headed as {} with its unit: head one like {}", what, heading));
    }
    std::vector<double> values = column->values;
    const double scale = *unit_of(*column, unit);
    for (double& value : values) value *= scale;
    return values;
  };
  const UnitReader torque_unit = units_of(Dimension::torque);
  TrialLog log{require("the time", "time_s", {"time", "t", "timestamp"}, units_of(Dimension::time))};
  const auto crank = require("the crank's angle", "crank_deg", {"crank", "theta1"}, angle_unit);
  const auto servo = require("the servo's angle", "servo_deg", {"servo", "theta4"}, angle_unit);
  const auto servo_torque = require("the servo's torque", "servo_torque_Nm", {"servo", "tau4"}, torque_unit);
  log.has_crank_torque = std::ranges::any_of(columns, [&](const Column& column) {
    return column.is_named({"crank", "tau1"}) &&
           (column.is_named({"torque", "tau1"}) || unit_of(column, torque_unit));
  });
  const auto crank_torque =
      log.has_crank_torque ? require("the crank's torque", "crank_torque_Nm", {"crank", "tau1"}, torque_unit)
                           : std::vector<double>(crank.size());
  for (std::size_t i = 0; i < log.times.size(); ++i) {
    log.angles.push_back({crank[i], servo[i]});
    log.torques.push_back({crank_torque[i], servo_torque[i]});
  }
  return log;
}

}  // namespace

std::vector<Xy> read_path_points(const Path& path, std::optional<Unit> unit, Warnings& warnings) {
  return read_columns(path, warnings,
                      [&](const std::vector<Column>& columns) { return points_in(columns, unit); });
}

TrialLog read_trial_log(const Path& path, Warnings& warnings) { return read_columns(path, warnings, log_in); }

CsvTable table_of(const TrialLog& log) {
  CsvTable table{{"time_s", "crank_deg", "servo_deg", "servo_torque_Nm"}};
  if (log.has_crank_torque) table.header.emplace_back("crank_torque_Nm");
  for (std::size_t i = 0; i < log.times.size(); ++i) {
    table.rows.push_back({log.times[i], degrees(log.angles[i].crank), degrees(log.angles[i].servo),
                          log.torques[i].servo, log.torques[i].crank});
    table.rows.back().resize(table.header.size());
  }
  return table;
}

}  // namespace heavyspot::linkage
