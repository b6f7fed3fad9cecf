#pragma once

#include <cstddef>
#include <new>
#include <span>
#include <vector>

// The few loops in which a network spends its time. The matrices are so small that a BLAS would spend as long
// packing them as multiplying them.
namespace heavyspot::learn {

/// Rows that the kernels run along are a multiple of this long: one cache line.
inline constexpr int row_multiple = 16;

template <class T>
struct LineAllocator {
  using value_type = T;
  static constexpr std::align_val_t alignment{row_multiple * sizeof(float)};

  T* allocate(std::size_t count) { return static_cast<T*>(operator new(count * sizeof(T), alignment)); }
  void deallocate(T* memory, std::size_t /*count*/) { operator delete(memory, alignment); }
  friend bool operator==(LineAllocator, LineAllocator) = default;
};
using Floats = std::vector<float, LineAllocator<float>>;

/// The left factor of a product, which is read one number at a time and so is transposed for nothing.
struct Factor {
  const float* data = nullptr;
  int rows = 0;
  int columns = 0;
  int row_step = columns;
  int column_step = 1;

  [[nodiscard]] Factor transposed() const { return {data, columns, rows, column_step, row_step}; }
};

/// product = left × right, where the rows of `right` and `product` are `width` long.
void multiply(const Factor& left, const float* right, int width, float* product);

/// product = left × rightᵀ, for a `right` of few rows. The rows of both are `width` long.
void multiply_rows(const float* left, int left_rows, const float* right, int right_rows, int width,
                   float* product);

/// Both `rows` and `columns` are multiples of `row_multiple`.
void transpose(const float* matrix, int rows, int columns, float* transposed);

/// Adds `bias` to every row.
void add_to_rows(std::span<float> values, std::span<const float> bias);

/// ReLU, and its effect on the gradient of its `outputs`.
void rectify(std::span<float> values);
void rectify_gradient(std::span<float> gradient, const float* outputs);

}  // namespace heavyspot::learn
