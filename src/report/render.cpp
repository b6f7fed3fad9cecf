#include "report/render.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "core/errors.h"
#include "report/draw_panel.h"

namespace heavyspot {
namespace {

constexpr double page_margin = 18;
constexpr double png_pixels_a_point = 1.5;

struct Page {
  double width = 0;
  double height = 0;
  std::vector<Box> panels;
};

Page lay_out_page(const Figure& figure) {
  const std::size_t columns = std::clamp<std::size_t>(figure.panels.size(), 1, std::max(figure.columns, 1));
  const auto is_polar = [](const Panel& panel) { return panel.kind == Panel::Kind::polar; };
  const double width = std::ranges::all_of(figure.panels, is_polar) ? 340 : columns == 1 ? 720 : 420;
  Page page{page_margin + columns * (width + page_margin), figure.title.empty() ? page_margin : 48, {}};
  for (auto first = figure.panels.begin(); first != figure.panels.end();) {
    const auto end = first + std::min<std::ptrdiff_t>(columns, figure.panels.end() - first);
    const double height = std::any_of(first, end, is_polar) ? 380 : figure.panels.size() == 1 ? 400 : 260;
    for (int column = 0; first != end; ++first, ++column) {
      page.panels.push_back({page_margin + column * (width + page_margin), page.height, width, height});
    }
    page.height += height + page_margin;
  }
  return page;
}

cairo_status_t append_bytes(void* out, const unsigned char* bytes, unsigned int size) {
  static_cast<std::string*>(out)->append(bytes, bytes + size);
  return CAIRO_STATUS_SUCCESS;
}

cairo_surface_t* new_surface(ImageFormat format, const Page& page, std::string& bytes) {
  if (format == ImageFormat::svg)
    return cairo_svg_surface_create_for_stream(append_bytes, &bytes, page.width, page.height);
  if (format == ImageFormat::pdf)
    return cairo_pdf_surface_create_for_stream(append_bytes, &bytes, page.width, page.height);
  cairo_surface_t* image =
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, static_cast<int>(page.width * png_pixels_a_point),
                                 static_cast<int>(page.height * png_pixels_a_point));
  cairo_surface_set_device_scale(image, png_pixels_a_point, png_pixels_a_point);
  return image;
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

std::string render(const Figure& figure, ImageFormat format) {
  const Page page = lay_out_page(figure);
  std::string bytes;
  const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface(
      new_surface(format, page, bytes), &cairo_surface_destroy);
  const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> cairo(cairo_create(surface.get()), &cairo_destroy);
  cairo_set_source_rgb(cairo.get(), 1, 1, 1);
  cairo_paint(cairo.get());

  Canvas canvas(cairo.get());
  canvas.text(figure.title, {page_margin, page_margin},
              {.size = 14, .anchor = {0, 0}, .bold = true, .most_width = page.width - 2 * page_margin});
  for (std::size_t i = 0; i < page.panels.size(); ++i) draw_panel(canvas, figure.panels[i], page.panels[i]);

  if (const cairo_status_t status = cairo_status(cairo.get()); status != CAIRO_STATUS_SUCCESS) {
    throw BadInput(code::too_large, fmt::format("cannot draw this plot ({}): try .pdf or .svg",
                                                cairo_status_to_string(status)));
  }
  if (format == ImageFormat::png) cairo_surface_write_to_png_stream(surface.get(), append_bytes, &bytes);
  cairo_surface_finish(surface.get());
  return bytes;
}

}  // namespace heavyspot
