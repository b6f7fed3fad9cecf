#include "report/render.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/errors.h"
#include "report/draw_panel.h"
#include "report/sheet.h"

namespace heavyspot {
namespace {

constexpr double page_margin = 18;

struct Page {
  double width = 0;
  double height = 0;
  std::vector<Box> panels;
};

Page lay_out_page(const Figure& figure, LonePanel lone) {
  const std::size_t columns = std::clamp<std::size_t>(figure.panels.size(), 1, std::max(figure.columns, 1));
  const auto is_polar = [](const Panel& panel) { return panel.kind == Panel::Kind::polar; };
  const bool is_wide = columns == 1 && lone == LonePanel::large;
  const double width = std::ranges::all_of(figure.panels, is_polar) ? 340 : is_wide ? 720 : 420;
  Page page{page_margin + columns * (width + page_margin), figure.title.empty() ? page_margin : 48, {}};
  for (auto first = figure.panels.begin(); first != figure.panels.end();) {
    const auto end = first + std::min<std::ptrdiff_t>(columns, figure.panels.end() - first);
    const double height = std::any_of(first, end, is_polar) ? 380
                          : (is_wide && figure.panels.size() == 1) || std::any_of(first, end, is_crowded)
                              ? 400
                              : 260;
    for (int column = 0; first != end; ++first, ++column) {
      page.panels.push_back({page_margin + column * (width + page_margin), page.height, width, height});
    }
    page.height += height + page_margin;
  }
  return page;
}

}  // namespace

ImageFormat image_format(const Path& path) {
  const std::string ending = extension_of(path);
  if (ending == ".svg") return ImageFormat::svg;
  if (ending == ".png") return ImageFormat::png;
  if (ending == ".pdf") return ImageFormat::pdf;
  throw BadInput(code::bad_value,
                 fmt::format("cannot plot to '{}': end the name in .svg, .png or .pdf", path.string()));
}

std::string render(const Figure& figure, ImageFormat format, LonePanel lone) {
  const Page page = lay_out_page(figure, lone);
  Sheet sheet(format, {page.width, page.height});
  Canvas canvas(sheet.cairo());
  canvas.text(figure.title, {page_margin, page_margin},
              {.size = 14, .anchor = {0, 0}, .bold = true, .most_width = page.width - 2 * page_margin});
  for (std::size_t i = 0; i < page.panels.size(); ++i) draw_panel(canvas, figure.panels[i], page.panels[i]);
  return sheet.finish();
}

}  // namespace heavyspot
