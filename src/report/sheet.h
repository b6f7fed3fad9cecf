#pragma once

#include <cairo.h>

#include <memory>
#include <string>

#include "report/render.h"

namespace heavyspot {

/// A white Cairo surface that becomes the bytes of a file.
class Sheet {
 public:
  /// `size` is in points.
  Sheet(ImageFormat format, Point size);
  Sheet(const Sheet&) = delete;
  Sheet& operator=(const Sheet&) = delete;

  [[nodiscard]] cairo_t* cairo() const { return cairo_.get(); }
  [[nodiscard]] std::string finish();

 private:
  ImageFormat format_;
  std::string bytes_;
  std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface_;
  std::unique_ptr<cairo_t, decltype(&cairo_destroy)> cairo_;
};

}  // namespace heavyspot
