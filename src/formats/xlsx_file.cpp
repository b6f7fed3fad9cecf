#include "formats/xlsx_file.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <fstream>
#include <map>
#include <optional>

#include "core/errors.h"
#include "core/text.h"
#include "formats/zipped_xml.h"

namespace heavyspot {
namespace {

constexpr std::size_t most_sheet_rows = 1U << 20U;  // Excel's own limit
constexpr std::size_t most_sheet_columns = 2048;

/// Bounds what is kept of a workbook besides its cells, however far that unpacks.
class TextAllowance {
 public:
  std::string keep(std::string_view text) {
    kept_ += text.size() + 64;
    if (kept_ > 128U << 20U)
      throw BadInput(code::too_large, "the workbook holds over 128 MB of text: save the sheet as CSV");
    return std::string(text);
  }

 private:
  std::size_t kept_ = 0;
};

template <class Number>
std::optional<Number> stored_number(std::string_view text) {
  Number value{};
  return std::from_chars(text.begin(), text.end(), value).ec == std::errc() ? std::optional(value)
                                                                            : std::nullopt;
}

struct SheetEntry {
  std::string name;
  std::string entry;
};

std::vector<SheetEntry> sheets_in(const Path& path) {
  require_readable(path);
  TextAllowance allowance;
  std::map<std::string, std::string, std::less<>> entries;
  read_zipped_xml(path, "xl/_rels/workbook.xml.rels", {[&](const XmlTag& tag) {
                    if (!tag.attribute("Type").ends_with("/worksheet")) return;
                    const std::string target = allowance.keep(tag.attribute("Target"));
                    entries[allowance.keep(tag.attribute("Id"))] =
                        target.starts_with('/') ? target.substr(1) : "xl/" + target;
                  }});
  std::vector<SheetEntry> sheets;
  read_zipped_xml(
      path, "xl/workbook.xml", {[&](const XmlTag& tag) {
        const auto entry = entries.find(tag.attribute("id"));
        if (tag.name == "sheet" && entry != entries.end() && !tag.attribute("state").ends_with("idden"))
          sheets.push_back({allowance.keep(tag.attribute("name")), allowance.keep(entry->second)});
      }});
  if (sheets.empty())
    throw BadInput(code::bad_file,
                   "this is an archive but no xlsx workbook: unpack it, or save as xlsx or CSV");
  return sheets;
}

std::vector<std::string> shared_strings(const Path& path) {
  TextAllowance allowance;
  std::vector<std::string> strings;
  bool is_pronunciation = false;
  read_zipped_xml(path, "xl/sharedStrings.xml",
                  {[&](const XmlTag& tag) {
                     if (tag.name == "si") strings.push_back(allowance.keep({}));
                     if (tag.name == "si" || tag.name == "rPh") is_pronunciation = tag.name == "rPh";
                   },
                   [&](std::string_view name, std::string_view text) {
                     if (name == "t" && !is_pronunciation && !strings.empty())
                       strings.back() += allowance.keep(text);
                   }});
  return strings;
}

/// For each cell style, whether it shows a count of days as a time. ECMA-376, 18.8.30, lists those built in.
std::vector<bool> clock_styles(const Path& path) {
  TextAllowance allowance;
  std::map<int, bool> formats{{18, true}, {19, true}, {20, true}, {21, true},
                              {22, true}, {45, true}, {46, true}, {47, true}};
  std::vector<bool> styles;
  bool is_of_cells = false;
  read_zipped_xml(path, "xl/styles.xml", {[&](const XmlTag& tag) {
                    const int id = stored_number<int>(tag.attribute("numFmtId")).value_or(0);
                    const std::string pattern = lower(allowance.keep(tag.attribute("formatCode")));
                    if (tag.name == "numFmt" && !is_of_cells)
                      formats[id] = pattern.find(":mm") != std::string::npos ||
                                    pattern.find(":ss") != std::string::npos;
                    is_of_cells = is_of_cells || tag.name == "cellXfs";
                    if (tag.name == "xf" && is_of_cells) styles.push_back(formats[id]);
                  }});
  return styles;
}

std::string time_of_day(double days) {
  const long microseconds = std::lround((days - std::floor(days)) * 86400e6);
  return fmt::format("{:02}:{:02}:{:09.6f}", microseconds / 3'600'000'000, microseconds / 60'000'000 % 60,
                     microseconds % 60'000'000 / 1e6);
}

/// Gathers the cells of a sheet into rows. Rows and cells need not give their place, and empty ones are
/// absent.
class RowGatherer {
 public:
  RowGatherer(const Path& path, const std::function<void(const SheetRow&)>& take)
      : strings_(shared_strings(path)), clock_styles_(clock_styles(path)), take_(take) {}

  void open(const XmlTag& tag) {
    if (tag.name == "row") {
      row_number_ = stored_number<std::size_t>(tag.attribute("r")).value_or(row_number_ + 1);
      column_number_ = 0;
    } else if (tag.name == "c") {
      std::size_t column = 0;
      for (const char letter : tag.attribute("r").substr(0, 3))
        column = letter >= 'A' && letter <= 'Z' ? 26 * column + (letter - 'A' + 1) : column;
      column_number_ = column > 0 ? column : column_number_ + 1;
      type_ = tag.attribute("t");
      style_ = stored_number<std::size_t>(tag.attribute("s")).value_or(0);
    }
  }

  void close(std::string_view name, std::string_view text) {
    if ((name == "v" || name == "t") && column_number_ > 0 && !text.empty()) add_to_cell(shown(text));
    if (name != "row" || row_.empty()) return;
    for (; rows_given_ + 1 < row_number_; ++rows_given_) take_({});
    take_(row_);
    ++rows_given_;
    row_.clear();
    row_bytes_ = 0;
  }

 private:
  void add_to_cell(const std::string& text) {
    row_bytes_ += text.size();
    if (column_number_ > most_sheet_columns || std::max(row_number_, rows_given_ + 1) > most_sheet_rows ||
        row_bytes_ > 1U << 20U) {
      throw BadInput(code::too_large,
                     fmt::format("row {} is past the limits of {} rows, {} columns and 1 MB a row",
                                 row_number_, most_sheet_rows, most_sheet_columns));
    }
    row_.resize(std::max(row_.size(), column_number_));
    row_[column_number_ - 1] += text;
  }

  [[nodiscard]] std::string shown(std::string_view stored) const {
    if (type_ == "s") {
      const std::size_t index = stored_number<std::size_t>(stored).value_or(strings_.size());
      return index < strings_.size() ? strings_[index] : "#REF!";
    }
    const bool is_clock =
        (type_.empty() || type_ == "n") && style_ < clock_styles_.size() && clock_styles_[style_];
    const auto days = is_clock ? stored_number<double>(stored) : std::nullopt;
    return days && std::isfinite(*days) ? time_of_day(*days) : std::string(stored);
  }

  std::vector<std::string> strings_;
  std::vector<bool> clock_styles_;
  const std::function<void(const SheetRow&)>& take_;
  SheetRow row_;
  std::size_t row_bytes_ = 0;
  std::size_t rows_given_ = 0;
  std::size_t row_number_ = 0;
  std::size_t column_number_ = 0;
  std::string type_;
  std::size_t style_ = 0;
};

}  // namespace

bool is_xlsx(const Path& path) {
  std::string magic(4, '\0');
  std::ifstream(path, std::ios::binary).read(magic.data(), magic.size());
  return magic == "PK\3\4";
}

std::vector<std::string> sheet_names(const Path& path) {
  std::vector<std::string> names;
  for (SheetEntry& sheet : sheets_in(path)) names.push_back(std::move(sheet.name));
  return names;
}

void read_sheet(const Path& path, std::size_t sheet, const std::function<void(const SheetRow&)>& take,
                const Progress& progress) {
  const SheetEntry wanted = sheets_in(path).at(sheet);
  RowGatherer rows(path, take);
  const XmlListener listener{[&](const XmlTag& tag) { rows.open(tag); },
                             [&](std::string_view name, std::string_view text) { rows.close(name, text); }};
  if (!read_zipped_xml(path, wanted.entry, listener, progress))
    throw BadInput(code::bad_file, fmt::format("sheet {} is missing: save it again", in_quotes(wanted.name)));
}

std::vector<SheetRow> sheet_rows(const Path& path, std::size_t sheet) {
  std::vector<SheetRow> rows;
  TextAllowance allowance;
  std::size_t cells = 0;
  read_sheet(path, sheet, [&](const SheetRow& row) {
    cells += row.size();
    if (cells > 1'000'000) throw BadInput(code::too_large, "the sheet has over a million cells: keep fewer");
    rows.emplace_back();
    for (const std::string& cell : row) rows.back().push_back(allowance.keep(cell));
  });
  return rows;
}

}  // namespace heavyspot
