#include "learn/kernels.h"

#include "core/matrix.h"
#include "core/vector_code.h"

namespace heavyspot::learn {
namespace {

using Eight [[gnu::vector_size(32), gnu::aligned(4), gnu::may_alias]] = float;

/// Six rows by sixteen columns fill twelve of the sixteen vector registers.
template <int Rows>
[[gnu::always_inline]] inline void multiply_tile(const Factor& left, int first_row, const float* right,
                                                 std::ptrdiff_t width, float* product) {
  const std::ptrdiff_t row_step = left.row_step;
  const std::ptrdiff_t column_step = left.column_step;
  const float* column = left.data + first_row * row_step;
  Eight low[Rows]{};
  Eight high[Rows]{};
  for (int k = left.columns; k > 0; --k, right += width, column += column_step) {
    const Eight right_low = *reinterpret_cast<const Eight*>(right);
    const Eight right_high = *reinterpret_cast<const Eight*>(right + 8);
#pragma GCC unroll 6
    for (int i = 0; i < Rows; ++i) {
      low[i] += column[i * row_step] * right_low;
      high[i] += column[i * row_step] * right_high;
    }
  }
#pragma GCC unroll 6
  for (int i = 0; i < Rows; ++i) {
    *reinterpret_cast<Eight*>(product + (first_row + i) * width) = low[i];
    *reinterpret_cast<Eight*>(product + (first_row + i) * width + 8) = high[i];
  }
}

template <int Rows>
[[gnu::always_inline]] inline void multiply_band(const Factor left, int first_row, const float* right,
                                                 int width, float* product) {
  for (int j = 0; j < width; j += row_multiple)
    multiply_tile<Rows>(left, first_row, right + j, width, product + j);
}

}  // namespace

HEAVYSPOT_VECTOR_CLONES void multiply(const Factor& left, const float* right, int width, float* product) {
  int row = 0;
  // Eight rows go faster as two fours than as a six and two ones.
  for (; left.rows - row >= 6 && left.rows - row != 8; row += 6)
    multiply_band<6>(left, row, right, width, product);
  for (; left.rows - row >= 4; row += 4) multiply_band<4>(left, row, right, width, product);
  for (; row < left.rows; ++row) multiply_band<1>(left, row, right, width, product);
}

HEAVYSPOT_VECTOR_CLONES void multiply_rows(const float* left, int left_rows, const float* right,
                                           int right_rows, int width, float* product) {
  for (int i = 0; i < left_rows; ++i) {
    const auto* a = reinterpret_cast<const Eight*>(left + i * width);
    for (int j = 0; j < right_rows; ++j) {
      const auto* b = reinterpret_cast<const Eight*>(right + j * width);
      Eight low{};
      Eight high{};
      for (int k = 0; k < width / 8; k += 2) {
        low += a[k] * b[k];
        high += a[k + 1] * b[k + 1];
      }
      low += high;
      low += __builtin_shufflevector(low, low, 4, 5, 6, 7, 0, 1, 2, 3);
      low += __builtin_shufflevector(low, low, 2, 3, 0, 1, 6, 7, 4, 5);
      *product++ = low[0] + low[1];
    }
  }
}

void transpose(const float* matrix, int rows, int columns, float* transposed) {
  using Block = Eigen::Matrix4f;
  using Step = Eigen::OuterStride<>;
  for (int i = 0; i < rows; i += 4) {
    for (int j = 0; j < columns; j += 4) {
      Block block = Block::Map(matrix + i * columns + j, Step(columns));
      block.transposeInPlace();
      Block::Map(transposed + j * rows + i, Step(rows)) = block;
    }
  }
}

HEAVYSPOT_VECTOR_CLONES void add_to_rows(std::span<float> values, std::span<const float> bias) {
  for (float* row = values.data(); row < values.data() + values.size(); row += bias.size()) {
#pragma omp simd
    for (std::size_t j = 0; j < bias.size(); ++j) row[j] += bias[j];
  }
}

HEAVYSPOT_VECTOR_CLONES void rectify(std::span<float> values) {
  auto* each = reinterpret_cast<Eight*>(values.data());
  for (std::size_t i = 0; i < values.size() / 8; ++i) each[i] = each[i] > 0 ? each[i] : Eight{};
}

HEAVYSPOT_VECTOR_CLONES void rectify_gradient(std::span<float> gradient, const float* outputs) {
  auto* each = reinterpret_cast<Eight*>(gradient.data());
  const auto* output = reinterpret_cast<const Eight*>(outputs);
  for (std::size_t i = 0; i < gradient.size() / 8; ++i) each[i] = output[i] > 0 ? each[i] : Eight{};
}

}  // namespace heavyspot::learn
