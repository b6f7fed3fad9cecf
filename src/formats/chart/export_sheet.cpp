#include <fmt/format.h>
#include <minizip/zip.h>

#include <algorithm>
#include <functional>

#include "core/text.h"
#include "formats/chart/export.h"
#include "formats/chart/formula.h"

namespace heavyspot::chart {
namespace {

constexpr std::size_t most_formula_characters = 8192;  // Excel's

/// Gives the text that stands for a column of numbers.
using ArrayText = std::function<std::string(const std::string& heading, const Vector& numbers)>;

std::string column_letters(std::size_t column) {
  return (column < 26 ? "" : column_letters(column / 26 - 1)) + static_cast<char>('A' + column % 26);
}

std::string band_formula(const Syntax& syntax, const Band& band, const std::vector<std::string>& cells,
                         const ArrayText& array) {
  const auto of_curves = [&](const std::string& heading, const auto& number) {
    Vector numbers(band.curves.size());
    std::ranges::transform(band.curves, numbers.begin(), number);
    return array(heading, numbers);
  };
  std::string share = "1";
  for (std::size_t k = 0; k < band.across.size(); ++k) {
    // MIN and MAX do not work through an array, so comparisons choose the side of each hat.
    const std::string below = of_curves("below", [&](const CurveEnds& curve) { return curve.hats[k].below; });
    const std::string at = of_curves("parameter", [&](const CurveEnds& curve) { return curve.hats[k].at; });
    const std::string above = of_curves("above", [&](const CurveEnds& curve) { return curve.hats[k].above; });
    share +=
        fmt::format("*(({0}>{1})*({0}<={2})*({0}-{1})/({2}-{1})+({0}>{2})*({0}<{3})*({3}-{0})/({3}-{2}))",
                    cells[band.across[k]], below, at, above);
  }
  const auto blend = [&](const std::string& numbers) {
    return fmt::format("SUMPRODUCT({}*{})", share, numbers);
  };
  const std::string start = blend(of_curves("start", &CurveEnds::start));
  const std::string end = blend(of_curves("end", &CurveEnds::end));
  return fmt::format("{}",
                     fmt::join(band_conditions(syntax, cells[band.along], blend("1"), start, end), ","));
}

/// Without its equals sign. `{row}` stands for the number of the row that holds the inputs.
std::string sheet_formula(const Model& model, const ArrayText& array) {
  const Syntax syntax{"ABS({})", "LN({})", "EXP({})", "POWER({},{})"};
  // Every spreadsheet takes an array through operators, but not every one through functions.
  const Syntax on_arrays{"(({})^2)^0.5", "", "EXP(1)^({})", "({})^{}"};
  std::vector<std::string> cells;
  std::vector<std::string> differences;
  for (std::size_t k = 0; k < model.inputs.size(); ++k) {
    cells.push_back(column_letters(k) + "{row}");
    differences.push_back(scaled_formula(syntax, model.inputs[k], cells[k]) + "-" +
                          array("centre", model.network.centres.col(k)));
  }
  const std::string sum = fmt::format("SUMPRODUCT({}*{})", array("weight", model.network.weights),
                                      response_formula(on_arrays, model.network.kernels, differences));
  std::string inside = fmt::format("COUNT({})={}", fmt::join(cells, ","), cells.size());
  for (const Band& band : model.domain.bands) inside += "," + band_formula(syntax, band, cells, array);
  std::string formula = fmt::format("IF(AND({}),{},NA())", inside, value_formula(syntax, model, sum));
  std::erase(formula, ' ');
  return formula;
}

std::string escaped(const std::string& text) {
  return replace_all(replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
}

std::string text_cell(const std::string& text) {
  const std::string quoted = in_quotes(text);  // With no control characters, which XML cannot hold
  return fmt::format("<c t=\"inlineStr\"><is><t>{}</t></is></c>",
                     escaped(quoted.substr(1, quoted.size() - 2)));
}

std::string number_cell(double value) { return fmt::format("<c><v>{}</v></c>", value); }

constexpr std::string_view open_xml = "http://schemas.openxmlformats.org";

/// Rows of cells, of which an empty one is left out.
std::string sheet_xml(const std::vector<std::vector<std::string>>& rows) {
  std::string xml = fmt::format(
      R"(<worksheet xmlns="{}/spreadsheetml/2006/main"><sheetFormatPr defaultColWidth="16" defaultRowHeight="15"/><sheetData>)",
      open_xml);
  for (std::size_t r = 0; r < rows.size(); ++r) {
    xml += fmt::format("<row r=\"{}\">", r + 1);
    for (std::size_t c = 0; c < rows[r].size(); ++c) {
      if (!rows[r][c].empty())
        xml += fmt::format("<c r=\"{}{}\"{}", column_letters(c), r + 1, rows[r][c].substr(2));
    }
    xml += "</row>";
  }
  return xml + "</sheetData></worksheet>";
}

void write_two_sheets(const Path& path, const std::string& first, const std::string& second) {
  const auto relationships = [](const std::vector<std::pair<std::string, std::string>>& targets) {
    std::string xml = fmt::format(R"(<Relationships xmlns="{}/package/2006/relationships">)", open_xml);
    for (std::size_t k = 0; k < targets.size(); ++k) {
      xml += fmt::format(
          R"(<Relationship Id="rId{}" Type="{}/officeDocument/2006/relationships/{}" Target="{}"/>)", k + 1,
          open_xml, targets[k].first, targets[k].second);
    }
    return xml + "</Relationships>";
  };
  const auto type_of = [](const char* part, const char* type) {
    return fmt::format(
        R"(<Override PartName="/xl/{}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{}+xml"/>)",
        part, type);
  };
  const std::vector<std::pair<std::string, std::string>> parts{
      {"[Content_Types].xml",
       fmt::format(
           R"(<Types xmlns="{}/package/2006/content-types"><Default Extension="xml" ContentType="application/xml"/>)"
           R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{}{}{}</Types>)",
           open_xml, type_of("workbook.xml", "sheet.main"), type_of("worksheets/sheet1.xml", "worksheet"),
           type_of("worksheets/sheet2.xml", "worksheet"))},
      {"_rels/.rels", relationships({{"officeDocument", "xl/workbook.xml"}})},
      {"xl/_rels/workbook.xml.rels",
       relationships({{"worksheet", "worksheets/sheet1.xml"}, {"worksheet", "worksheets/sheet2.xml"}})},
      {"xl/workbook.xml",
       fmt::format(
           R"(<workbook xmlns="{0}/spreadsheetml/2006/main" xmlns:r="{0}/officeDocument/2006/relationships"><sheets>)"
           R"(<sheet name="chart" sheetId="1" r:id="rId1"/><sheet name="numbers" sheetId="2" r:id="rId2"/></sheets></workbook>)",
           open_xml)},
      {"xl/worksheets/sheet1.xml", first},
      {"xl/worksheets/sheet2.xml", second}};
  zipFile zip = zipOpen(path.c_str(), APPEND_STATUS_CREATE);
  const zip_fileinfo dated{.tmz_date{.tm_mday = 1, .tm_year = 1980}};
  const auto is_added = [&](const auto& part) {
    return zipOpenNewFileInZip(zip, part.first.c_str(), &dated, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED,
                               Z_DEFAULT_COMPRESSION) == ZIP_OK &&
           zipWriteInFileInZip(zip, part.second.data(), part.second.size()) == ZIP_OK &&
           zipCloseFileInZip(zip) == ZIP_OK;
  };
  const bool is_whole = std::ranges::all_of(parts, is_added);
  if (zipClose(zip, nullptr) != ZIP_OK || !is_whole)
    throw BadInput(code::bad_file, "cannot write the workbook: the disk may be full");
}

}  // namespace

std::string as_cell_formula(const Model& model) {
  const auto in_braces = [](const std::string& /*heading*/, const Vector& numbers) {
    return fmt::format("{{{:.15g}}}", fmt::join(numbers.begin(), numbers.end(), ";"));
  };
  const std::string formula = "=" + replace_all(sheet_formula(model, in_braces), "{row}", "2");
  if (formula.size() <= most_formula_characters) return formula + '\n';
  throw BadInput(code::too_large,
                 fmt::format("this chart's formula has {} characters, and a cell holds {}: export a "
                             "workbook, .xlsx, which keeps the numbers on a sheet",
                             formula.size(), most_formula_characters));
}

void write_workbook(const Model& model, const Path& path) {
  std::vector<std::vector<std::string>> numbers(1);
  const std::string formula = sheet_formula(model, [&](const std::string& heading, const Vector& values) {
    const std::size_t column = numbers[0].size();
    numbers.resize(std::max<std::size_t>(numbers.size(), values.size() + 1));
    for (Index row = 0; row <= values.size(); ++row) {
      numbers[row].resize(column);
      numbers[row].push_back(row == 0 ? text_cell(heading) : number_cell(values(row - 1)));
    }
    return fmt::format("numbers!${0}$2:${0}${1}", column_letters(column), values.size() + 1);
  });

  std::vector<std::vector<std::string>> rows(1);
  for (const Scaling& input : model.inputs) rows[0].push_back(text_cell(input.name));
  rows[0].insert(rows[0].end(), {text_cell(model.output.name), text_cell("as exported")});
  const Matrix places = check_places(model);
  const Vector values = model(places);
  for (Index i = 0; i < places.rows(); ++i) {
    std::vector<std::string>& row = rows.emplace_back();
    for (const double input : places.row(i)) row.push_back(number_cell(input));
    row.push_back(fmt::format("<c><f>{}</f><v>{}</v></c>",
                              escaped(replace_all(formula, "{row}", std::to_string(i + 2))), values(i)));
    row.push_back(number_cell(values(i)));
  }
  std::vector<std::string> notes = description_of(model);
  notes.emplace_back("Type over the inputs, and fill the formula down. Outside the chart it gives #N/A.");
  rows.resize(std::max(rows.size(), notes.size()));
  for (std::size_t r = 0; r < notes.size(); ++r) {
    rows[r].resize(model.inputs.size() + 3);
    rows[r].push_back(text_cell(notes[r]));
  }
  write_two_sheets(path, sheet_xml(rows), sheet_xml(numbers));
}

}  // namespace heavyspot::chart
