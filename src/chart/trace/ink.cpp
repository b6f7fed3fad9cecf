#include "chart/trace/ink.h"

#include <cmath>

#include "core/statistics.h"

namespace heavyspot::chart {
namespace {

template <class Cells>
double interpolate(const Cells& cell, Index columns, Index rows, const Eigen::Vector2d& at) {
  if (!(at.minCoeff() >= 0 && at.x() < columns - 1 && at.y() < rows - 1)) return 0;
  const auto x = static_cast<Index>(at.x());
  const auto y = static_cast<Index>(at.y());
  const auto along = [&](Index row) {
    return cell(x, row) + (at.x() - x) * (cell(x + 1, row) - cell(x, row));
  };
  return along(y) + (at.y() - y) * (along(y + 1) - along(y));
}

/// The paper of a scan is neither white nor even, so each tile has its own.
void remove_paper(Eigen::MatrixXf& grid) {
  constexpr Index tile = 48;
  for (Index y = 0; y < grid.cols(); y += tile) {
    for (Index x = 0; x < grid.rows(); x += tile) {
      auto block = grid.block(x, y, std::min(tile, grid.rows() - x), std::min(tile, grid.cols() - y));
      std::vector<float> samples;
      for (Index i = 0; i < block.size(); i += 5)
        samples.push_back(block(i % block.rows(), i / block.rows()));
      block = (block.array() - quantile(std::move(samples), 0.4)).max(0);
    }
  }
}

}  // namespace

Ink::Ink(const Picture& picture, const Eigen::Matrix2d& axes) : axes_(axes), corner_(Spot::Zero()) {
  Spot least = Spot::Zero();
  Spot most = least;
  for (const Pixel& corner :
       {Pixel(picture.width, 0), Pixel(0, picture.height), Pixel(picture.width, picture.height)}) {
    least = least.cwiseMin(spot_of(corner));
    most = most.cwiseMax(spot_of(corner));
  }
  corner_ = least;
  grid_.resize(static_cast<Index>(most.x() - least.x()) + 2, static_cast<Index>(most.y() - least.y()) + 2);

  const auto darkness = [&](Index x, Index y) { return picture.darkness[y * picture.width + x] / 255.0; };
  const int samples = 1 + static_cast<int>(std::ceil(axes.col(0).norm() - 0.01));
  std::vector<Pixel> offsets;
  for (int i = 0; i < samples; ++i) {
    for (int j = 0; j < samples; ++j)
      offsets.emplace_back(axes * ((Spot(i + 0.5, j + 0.5) / samples).array() - 0.5).matrix() * 1.5 -
                           Pixel(0.5, 0.5));
  }
  for (Index y = 0; y < grid_.cols(); ++y) {
    for (Index x = 0; x < grid_.rows(); ++x) {
      const Pixel centre = pixel_of(Spot(x, y));
      double sum = 0;
      for (const Pixel& offset : offsets)
        sum += interpolate(darkness, picture.width, picture.height, centre + offset);
      grid_(x, y) = static_cast<float>(sum / offsets.size());
    }
  }
  remove_paper(grid_);
}

Spot Ink::spot_of(const Pixel& pixel) const {
  const auto cross = [](const Pixel& a, const Pixel& b) { return a.x() * b.y() - a.y() * b.x(); };
  return Spot(cross(pixel, axes_.col(1)), cross(axes_.col(0), pixel)) / cross(axes_.col(0), axes_.col(1)) -
         corner_;
}

double Ink::at(const Spot& spot) const { return interpolate(grid_, grid_.rows(), grid_.cols(), spot); }

Stroke stroke_in(const std::function<double(double offset)>& profile, double reach) {
  constexpr double step = 0.25;
  constexpr int most_steps = 60;
  Stroke stroke;
  for (int i = 0; i * step <= reach; ++i) {
    for (const double offset : {i * step, -i * step}) {
      // Of two lines about as dark, the nearer is meant.
      if (const double here = profile(offset);
          here * (1 - 0.05 * i * step) > stroke.darkness * (1 - 0.05 * std::abs(stroke.offset)))
        stroke = {offset, 0, here};
    }
  }
  const auto edge = [&](double way) {
    double inner = stroke.darkness;
    for (int i = 1; i < most_steps; ++i) {
      const double outer = profile(stroke.offset + i * way);
      if (outer < stroke.darkness / 2)
        return stroke.offset + way * (i - (stroke.darkness / 2 - outer) / (inner - outer));
      inner = outer;
    }
    return stroke.offset + most_steps * way;
  };
  const double low = edge(-step);
  const double high = edge(step);
  return {(low + high) / 2, high - low, stroke.darkness};
}

}  // namespace heavyspot::chart
