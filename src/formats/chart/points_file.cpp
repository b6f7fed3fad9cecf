#include "formats/chart/points_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/text.h"
#include "core/units.h"
#include "formats/chart/number_table.h"
#include "formats/table_text.h"
#include "signal/channel_names.h"

namespace heavyspot::chart {
namespace {

std::vector<std::string> headings_of(const NumberTable& table) {
  std::vector<std::string> headings;
  for (const NumberColumn& column : table.columns)
    headings.push_back(column.heading.empty() ? std::to_string(headings.size() + 1) : column.heading);
  return headings;
}

bool numbers_the_rows(const NumberTable& table) {
  const NumberColumn& first = table.columns.front();
  static const std::set<std::string> names{"#",  "no",    "no.",   "nr",  "nr.",
                                           "id", "index", "point", "row", "unnamed: 0"};
  const bool is_unnamed = first.heading.empty() && !table.columns.back().heading.empty() &&
                          !numbered_label(table.columns.back().heading);
  const auto breaks_count = [](double a, double b) { return b != a + 1; };
  return table.columns.size() > 1 && (is_unnamed || names.contains(lower(first.heading))) &&
         std::ranges::adjacent_find(first.values, breaks_count) == first.values.end();
}

NumberTable chosen_columns(std::string_view text, const TableOptions& options) {
  NumberTable table = read_number_table(text);
  if (table.columns.empty()) throw BadInput(code::bad_file, "there is no column of numbers");
  if (options.columns.empty()) {
    if (numbers_the_rows(table)) table.columns.erase(table.columns.begin());
    return table;
  }
  const std::vector<std::string> headings = headings_of(table);
  NumberTable chosen{.lines = table.lines};
  for (const std::string& name : options.columns) {
    const bool is_position = delimited::is_number(name) && std::ranges::count(headings, name) == 0;
    chosen.columns.push_back(table.columns[is_position ? parse_whole_number(name, 1, std::ssize(headings)) - 1
                                                       : choose(name, headings)]);
  }
  return chosen;
}

[[noreturn]] void fail_for_empty_cell(const NumberTable& table, std::size_t row, std::size_t column) {
  throw BadInput(code::bad_file,
                 fmt::format("line {} has no number in column {}: fill it in, or remove the row",
                             table.lines[row], in_quotes(headings_of(table)[column])));
}

/// The columns that make up one curve, or all of a long table: the inputs and then the value.
struct ColumnSet {
  std::vector<std::size_t> columns;
  std::optional<double> parameter;
};

struct Arrangement {
  std::string words;
  std::vector<std::string> names;  ///< Of the inputs and then the value
  std::vector<ColumnSet> sets;
};

/// Sets each curve's parameter, and returns what the labels call it. Nothing if they do not give the
/// parameters.
std::optional<std::string> number_the_curves(std::vector<ColumnSet>& sets,
                                             const std::vector<std::string>& labels,
                                             const std::vector<double>& given) {
  if (!given.empty() && given.size() != sets.size()) {
    throw BadInput(code::bad_value,
                   fmt::format("{} parameters are given for {} curves", given.size(), sets.size()));
  }
  std::set<std::string> wordings;
  std::set<double> numbers;
  for (std::size_t c = 0; c < sets.size(); ++c) {
    const auto label = given.empty() ? numbered_label(labels[c]) : NumberedLabel{given[c]};
    if (!label) return std::nullopt;
    sets[c].parameter = label->number;
    wordings.insert(label->words);
    numbers.insert(label->number);
  }
  // Numbers in different units, as in "500 kPa" and "1 MPa", cannot be compared.
  if (wordings.size() - wordings.count("") > 1) return std::nullopt;
  const std::string words = *wordings.begin();
  // The digitisers' own names count the curves, and say nothing of their parameters.
  if (numbers.size() < sets.size() || lower(words) == "dataset" || lower(words) == "curve")
    return std::nullopt;
  return words.empty() || wordings.size() > 1 ? "parameter" : words;
}

[[noreturn]] void fail_for_unnumbered(const std::vector<std::string>& labels) {
  throw BadInput(code::missing_key,
                 fmt::format("the curves are called {}: head each with its parameter, or list "
                             "them with --curves",
                             list_of(labels)));
}

std::optional<Arrangement> as_pairs(const NumberTable& table, const std::vector<double>& given) {
  const auto& columns = table.columns;
  if (columns.size() < 4 || columns.size() % 2 != 0) return std::nullopt;
  Arrangement pairs{"two columns for each curve"};
  std::vector<std::string> labels;
  for (std::size_t c = 0; c < columns.size(); c += 2) {
    if (columns[c].heading.empty() || columns[c].heading != columns[0].heading) return std::nullopt;
    pairs.sets.push_back({{c, c + 1}});
    labels.push_back(columns[1].heading == columns[3].heading ? columns[c].upper_heading
                                                              : columns[c + 1].heading);
  }
  const auto parameter = number_the_curves(pairs.sets, labels, given);
  if (!parameter) fail_for_unnumbered(labels);
  pairs.names = {columns[0].heading, *parameter,
                 columns[1].heading == columns[3].heading ? columns[1].heading : "value"};
  return pairs;
}

std::optional<Arrangement> as_wide(const NumberTable& table, const std::vector<double>& given) {
  const auto& columns = table.columns;
  if (columns.size() < 3) return std::nullopt;
  Arrangement wide{"a column for each curve"};
  std::vector<std::string> labels;
  std::set<std::string> wordings;
  int plainly_curves = 0;
  bool are_all_numbered = true;
  for (std::size_t c = 1; c < columns.size(); ++c) {
    const std::string& heading = labels.emplace_back(columns[c].heading);
    wide.sets.push_back({{0, c}});
    const auto label = numbered_label(heading);
    are_all_numbered = are_all_numbered && label;
    wordings.insert(label ? label->words : "");
    plainly_curves +=
        heading.find_first_of("0123456789") == 0 || heading.find('=') != std::string::npos ? 1 : 0;
  }
  // Headings such as "x1, x2, x3" count inputs.
  const auto first = numbered_label(columns[0].heading);
  if (given.empty() &&
      (!are_all_numbered || wordings.size() > 1 || (first && wordings.contains(first->words)))) {
    if (plainly_curves > 1 && !first) fail_for_unnumbered(labels);
    return std::nullopt;
  }
  const auto parameter = number_the_curves(wide.sets, labels, given);
  if (!parameter) fail_for_unnumbered(labels);
  wide.names = {columns[0].heading.empty() ? "x" : columns[0].heading, *parameter, "value"};
  return wide;
}

Arrangement as_long(const NumberTable& table) {
  const std::size_t count = table.columns.size();
  if (count < 2)
    throw BadInput(code::bad_file, "there is one column of numbers: give x, any parameters, and then y");
  Arrangement rows{"a row for each point", {}, {{}}};
  for (std::size_t c = 0; c < count; ++c) {
    const std::string usual = c == 0           ? "x"
                              : c + 1 == count ? "y"
                              : count == 3     ? "parameter"
                                               : fmt::format("parameter {}", c);
    rows.names.push_back(table.columns[c].heading.empty() ? usual : table.columns[c].heading);
    rows.sets[0].columns.push_back(c);
  }
  return rows;
}

PointsFile points_in(const NumberTable& table, const Arrangement& arrangement) {
  PointsFile file{{{arrangement.names.begin(), arrangement.names.end() - 1}, arrangement.names.back()},
                  arrangement.words,
                  table.warnings};
  std::vector<double> numbers;
  for (const auto& [columns, parameter] : arrangement.sets) {
    for (std::size_t row = 0; row < table.lines.size(); ++row) {
      const double value = table.columns[columns.back()].values[row];
      if (std::isnan(value) && !parameter) {
        file.warnings.push_back(
            {code::cells_unused, fmt::format("line {} has no value, and is not used", table.lines[row])});
      }
      if (std::isnan(value)) continue;
      for (std::size_t k = 0; k < columns.size(); ++k) {
        if (parameter && k == 1) numbers.push_back(*parameter);
        numbers.push_back(table.columns[columns[k]].values[row]);
        if (std::isnan(numbers.back())) fail_for_empty_cell(table, row, columns[k]);
        if (std::abs(numbers.back()) > 1e100)
          throw BadInput(code::bad_file,
                         fmt::format("line {}: {:g} is too large", table.lines[row], numbers.back()));
      }
    }
  }
  const Index width = std::ssize(arrangement.names);
  const Eigen::Map<const Matrix> by_point(numbers.data(), width, std::ssize(numbers) / width);
  file.points.inputs = by_point.topRows(width - 1).transpose();
  file.points.values = by_point.row(width - 1);
  file.warnings.resize(std::min<std::size_t>(file.warnings.size(), 10));
  return file;
}

/// The column headed as `input` is, if there is one.
std::optional<std::size_t> column_named(const std::vector<std::string>& headings, const std::string& input) {
  const Heading wanted = split_heading(input);
  for (std::size_t c = 0; c < headings.size(); ++c) {
    const Heading heading = split_heading(headings[c]);
    if (lower(heading.name) != lower(wanted.name)) continue;
    if (heading.unit.empty() || wanted.unit.empty() || heading.unit == wanted.unit) return c;
    throw BadInput(code::bad_value, fmt::format("column {} is not in the unit of the chart's {}: convert it",
                                                in_quotes(headings[c]), in_quotes(input)));
  }
  return std::nullopt;
}

/// Inputs that no heading names take the other columns in order, if there are just enough.
std::vector<std::size_t> columns_for(const NumberTable& table, const std::vector<std::string>& inputs,
                                     bool are_chosen) {
  const std::vector<std::string> headings = headings_of(table);
  std::vector<std::optional<std::size_t>> named(inputs.size());
  for (std::size_t k = 0; k < inputs.size() && !are_chosen; ++k) named[k] = column_named(headings, inputs[k]);
  if (headings.size() < inputs.size() ||
      (headings.size() > inputs.size() && std::ranges::count(named, std::optional<std::size_t>()) > 0)) {
    throw BadInput(code::bad_file,
                   fmt::format("the columns are {}, but the chart takes {}: head them so, or choose "
                               "them with --columns",
                               list_of(headings), list_of(inputs)));
  }
  std::vector<std::size_t> columns;
  std::size_t spare = 0;
  for (const auto& column : named) {
    while (!column && std::ranges::count(named, std::optional(spare)) > 0) ++spare;
    columns.push_back(column ? *column : spare++);
  }
  return columns;
}

}  // namespace

PointsFile read_points(const Path& path, const TableOptions& options) {
  const std::string text = read_table_text(path, options.sheet);
  return at_place(path.string(), [&] {
    const NumberTable table = chosen_columns(text, options);
    std::optional<Arrangement> arrangement = as_pairs(table, options.curves);
    if (!arrangement) arrangement = as_wide(table, options.curves);
    return points_in(table, arrangement ? *arrangement : as_long(table));
  });
}

Matrix read_places(const Path& path, const std::vector<std::string>& inputs, const TableOptions& options) {
  const std::string text = read_table_text(path, options.sheet);
  return at_place(path.string(), [&] {
    const NumberTable table = chosen_columns(text, options);
    const std::vector<std::size_t> columns = columns_for(table, inputs, !options.columns.empty());
    Matrix places(table.lines.size(), inputs.size());
    for (std::size_t k = 0; k < inputs.size(); ++k) {
      const std::vector<double>& values = table.columns[columns[k]].values;
      const auto empty = std::ranges::find_if(values, [](double value) { return std::isnan(value); });
      if (empty != values.end()) fail_for_empty_cell(table, empty - values.begin(), columns[k]);
      std::ranges::copy(values, places.col(k).begin());
    }
    return places;
  });
}

}  // namespace heavyspot::chart
