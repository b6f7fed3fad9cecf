#include "report/sheet.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <fmt/core.h>

#include "core/errors.h"

namespace heavyspot {
namespace {

constexpr double png_pixels_a_point = 1.5;

cairo_status_t append_bytes(void* out, const unsigned char* bytes, unsigned int size) {
  static_cast<std::string*>(out)->append(bytes, bytes + size);
  return CAIRO_STATUS_SUCCESS;
}

cairo_surface_t* new_surface(ImageFormat format, Point size, std::string& bytes) {
  if (format == ImageFormat::svg)
    return cairo_svg_surface_create_for_stream(append_bytes, &bytes, size.x, size.y);
  if (format == ImageFormat::pdf)
    return cairo_pdf_surface_create_for_stream(append_bytes, &bytes, size.x, size.y);
  cairo_surface_t* image =
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, static_cast<int>(size.x * png_pixels_a_point),
                                 static_cast<int>(size.y * png_pixels_a_point));
  cairo_surface_set_device_scale(image, png_pixels_a_point, png_pixels_a_point);
  return image;
}

}  // namespace

Sheet::Sheet(ImageFormat format, Point size)
    : format_(format),
      surface_(new_surface(format, size, bytes_), &cairo_surface_destroy),
      cairo_(cairo_create(surface_.get()), &cairo_destroy) {
  // With no date in it, the same input gives the same file.
  if (format == ImageFormat::pdf)
    cairo_pdf_surface_set_metadata(surface_.get(), CAIRO_PDF_METADATA_CREATE_DATE, "");
  cairo_set_source_rgb(cairo(), 1, 1, 1);
  cairo_paint(cairo());
}

std::string Sheet::finish() {
  if (const cairo_status_t status = cairo_status(cairo()); status != CAIRO_STATUS_SUCCESS) {
    throw BadInput(code::too_large, fmt::format("cannot draw this plot ({}): try .pdf or .svg",
                                                cairo_status_to_string(status)));
  }
  if (format_ == ImageFormat::png) cairo_surface_write_to_png_stream(surface_.get(), append_bytes, &bytes_);
  cairo_surface_finish(surface_.get());
  return std::move(bytes_);
}

}  // namespace heavyspot
