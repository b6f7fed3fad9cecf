#include "report/document.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <span>

#include "core/text.h"
#include "report/draw_panel.h"
#include "report/sheet.h"

namespace heavyspot {
namespace {

constexpr Point a4{595, 842};
constexpr Box text_area{50, 52, 495, 716};
constexpr TextStyle body_print{.size = 9.5, .anchor = {0, 0}, .most_width = text_area.width, .wraps = true};

/// Puts things one below another, turning the page when the next does not fit.
class Typesetter {
 public:
  Typesetter(Sheet& sheet, std::string footer)
      : cairo_(sheet.cairo()), canvas_(cairo_), footer_(std::move(footer)) {}

  void heading(const std::string& words, double size, double room_below) {
    TextStyle style = body_print;
    style.size = size;
    style.bold = true;
    if (y_ > text_area.top) y_ += size;
    make_room(canvas_.measure(words, style).y + room_below);
    line(words, style);
    y_ += 4;
  }

  void operator()(const Document::Lines& lines) {
    for (std::string_view rest = lines.text; !rest.empty();) {
      const std::string_view whole = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(whole.size() + 1, rest.size()));
      const std::string words(whole);
      TextStyle style = body_print;
      style.fixed_pitch = trim(whole).find("  ") != std::string_view::npos;
      style.bold = lines.stands_out && !whole.starts_with(' ');
      if (style.fixed_pitch) style.size = 7.5;
      line(words, style);
    }
    y_ += 5;
  }

  void operator()(const Document::Table& table) {
    const std::vector<double> widths = column_widths(table.rows);
    for (std::size_t r = 0; r < table.rows.size(); ++r) {
      const bool is_header = table.has_header && r == 0;
      if (make_room(row_height(table.rows[r], widths) + (is_header ? 30 : 0)) && table.has_header &&
          !is_header) {
        row(table.rows[0], widths, true);
      }
      row(table.rows[r], widths, is_header);
    }
    y_ += 10;
  }

  void operator()(const std::vector<Panel>& panels) {
    constexpr double scale = 0.7;
    const double width = text_area.width / 2 / scale;
    for (std::size_t first = 0; first < panels.size(); first += 2) {
      const auto pair = std::span(panels).subspan(first, std::min<std::size_t>(2, panels.size() - first));
      const double height = std::ranges::count(pair, Panel::Kind::polar, &Panel::kind) > 0 ? 320 : 240;
      make_room(height * scale);
      cairo_save(cairo_);
      cairo_translate(cairo_, text_area.left, y_);
      cairo_scale(cairo_, scale, scale);
      for (std::size_t i = 0; i < pair.size(); ++i)
        draw_panel(canvas_, pair[i], {i * width, 0, width - 14, height});
      cairo_restore(cairo_);
      y_ += height * scale + 8;
    }
  }

  void end_page() {
    const double y = text_area.bottom() + 14;
    canvas_.text(footer_, {text_area.left, y},
                 {.size = 8, .colour = faint_ink, .anchor = {0, 0}, .most_width = text_area.width - 60});
    canvas_.text(fmt::format("Page {}", ++pages_), {text_area.right(), y},
                 {.size = 8, .colour = faint_ink, .anchor = {1, 0}});
    cairo_show_page(cairo_);
    y_ = text_area.top;
  }

  [[nodiscard]] bool lacks_letters() const { return canvas_.lacks_letters(); }

 private:
  static constexpr double cell_gap = 10;

  static TextStyle cell_print(double width, bool bold) {
    return {.size = 8.5, .anchor = {0, 0}, .bold = bold, .most_width = width, .wraps = true};
  }

  /// Whether a page had to be turned.
  bool make_room(double height) {
    const bool turns = y_ + height > text_area.bottom() && y_ > text_area.top;
    if (turns) end_page();
    return turns;
  }

  void line(const std::string& words, const TextStyle& style) {
    const double height = words.empty() ? 5 : canvas_.measure(words, style).y + 2;
    make_room(height);
    canvas_.text(words, {text_area.left, y_}, style);
    y_ += height;
  }

  /// Narrow columns get what they need, and the wide ones share the rest.
  std::vector<double> column_widths(const TextRows& rows) {
    std::vector<double> widths(rows.empty() ? 0 : rows[0].size());
    for (const auto& cells : rows) {
      for (std::size_t c = 0; c < widths.size(); ++c) {
        widths[c] = std::max(widths[c], canvas_.measure(cells[c], cell_print(0, true)).x + cell_gap + 1);
      }
    }
    for (double cap = text_area.width; std::accumulate(widths.begin(), widths.end(), 0.0) > text_area.width;
         cap *= 0.98) {
      for (double& width : widths) width = std::min(width, cap);
    }
    return widths;
  }

  double row_height(const std::vector<std::string>& cells, const std::vector<double>& widths,
                    bool bold = false) {
    double height = 0;
    for (std::size_t c = 0; c < widths.size(); ++c)
      height = std::max(height, canvas_.measure(cells[c], cell_print(widths[c] - cell_gap, bold)).y);
    return height + 5;
  }

  void row(const std::vector<std::string>& cells, const std::vector<double>& widths, bool is_header) {
    double x = text_area.left;
    for (std::size_t c = 0; c < widths.size(); x += widths[c++])
      canvas_.text(cells[c], {x, y_ + 2.5}, cell_print(widths[c] - cell_gap, is_header));
    y_ += row_height(cells, widths, is_header);
    canvas_.line({{text_area.left, y_}, {text_area.right(), y_}}, is_header ? faint_ink : grid_ink, 0.5);
  }

  cairo_t* cairo_;
  Canvas canvas_;
  std::string footer_;
  double y_ = text_area.top;
  int pages_ = 0;
};

}  // namespace

Pdf to_pdf(const Document& document) {
  Sheet sheet(ImageFormat::pdf, a4);
  Typesetter pages(sheet, document.title);
  pages.heading(document.title, 18, 0);
  pages(Document::Lines{document.subtitle});
  for (const auto& [heading, parts] : document.sections) {
    if (parts.empty()) continue;
    pages.heading(heading, 12, std::holds_alternative<std::vector<Panel>>(parts.front()) ? 230 : 50);
    for (const Document::Part& part : parts) std::visit(pages, part);
  }
  pages.end_page();
  return {sheet.finish(), pages.lacks_letters()};
}

}  // namespace heavyspot
