#include "learn/bordered_cholesky.h"

#include <cmath>

#include "core/vector_code.h"
#include "learn/four.h"

namespace heavyspot::learn {
namespace {

/// Takes the finished columns from `first` on out of eight rows of the four columns that start at `panel`.
[[gnu::always_inline]] inline void update_tile(double* all, Index rows, Index row, Index panel, Index first) {
  Four low[4]{};
  Four high[4]{};
  const double* column = all + first * rows;
  for (Index k = first; k < panel; ++k, column += rows) {
    const Four upper = *reinterpret_cast<const Four*>(column + row);
    const Four lower = *reinterpret_cast<const Four*>(column + row + 4);
#pragma GCC unroll 4
    for (int c = 0; c < 4; ++c) {
      low[c] += upper * column[panel + c];
      high[c] += lower * column[panel + c];
    }
  }
#pragma GCC unroll 4
  for (int c = 0; c < 4; ++c) {
    *reinterpret_cast<Four*>(all + (panel + c) * rows + row) -= low[c];
    *reinterpret_cast<Four*>(all + (panel + c) * rows + row + 4) -= high[c];
  }
}

HEAVYSPOT_VECTOR_CLONES bool factor_by_panels(double* all, Index rows, Index size) {
  for (Index panel = 0; panel < size; panel += 4) {
    const Index staircase = padded(size) + BorderedCholesky::full_rows;
    const Index end = std::min(rows, padded(staircase + panel + 4));
    for (Index row = panel / 8 * 8; row < end; row += 8)
      update_tile(all, rows, row, panel, std::max<Index>(0, row - staircase));
    for (Index j = panel; j < std::min(panel + 4, size); ++j) {
      double* column = all + j * rows;
      for (Index k = panel; k < j; ++k)
        add_multiple(column + panel, -all[k * rows + j], all + k * rows + panel, end - panel);
      if (!(column[j] > 0)) return false;
      const double scale = 1 / std::sqrt(column[j]);
      for (Index i = panel; i < end; i += 4) *reinterpret_cast<Four*>(column + i) *= scale;
    }
  }
  return true;
}

}  // namespace

BorderedCholesky::BorderedCholesky(Index size, Index border_rows)
    : size_(size),
      border_rows_(border_rows),
      all_(Matrix::Zero(padded(size) + padded(border_rows), padded(size))) {}

bool BorderedCholesky::factor() {
  all_.middleRows(size_, padded(size_) - size_).setZero();
  return factor_by_panels(all_.data(), all_.rows(), size_);
}

Vector BorderedCholesky::finish_solving(Vector half) const {
  for (Index j = size_ - 1; j >= 0; --j)
    half(j) = (half(j) - dot_product(&all_(j + 1, j), half.data() + j + 1, size_ - j - 1)) / all_(j, j);
  return half;
}

Vector solve_definite(const Matrix& lower_triangle, const Vector& right) {
  BorderedCholesky system(right.size(), 1);
  system.square() = lower_triangle;
  system.border() = right.transpose();
  return system.factor() ? system.finish_solving(system.border().transpose()) : Vector();
}

HEAVYSPOT_VECTOR_CLONES Matrix column_products(const Matrix& columns) {
  Matrix products = Matrix::Zero(columns.cols(), columns.cols());
  for (Index j = 0; j < columns.cols(); ++j) {
    for (Index i = j; i < columns.cols(); ++i)
      products(i, j) = dot_product(&columns(0, i), &columns(0, j), columns.rows());
  }
  return products;
}

}  // namespace heavyspot::learn
