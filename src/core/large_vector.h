#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <vector>

namespace heavyspot {

/// `count` zeros. A long vector asks for huge pages, as faulting in small ones costs more than filling them.
template <class T>
[[nodiscard]] std::vector<T> large_vector(std::size_t count) {
  constexpr std::size_t huge_page = 2U << 20U;
  std::vector<T> values;
  values.reserve(count);
  if (const std::size_t bytes = count * sizeof(T); bytes > 2 * huge_page) {
    const std::size_t to_boundary = -reinterpret_cast<std::uintptr_t>(values.data()) % huge_page;
    madvise(reinterpret_cast<char*>(values.data()) + to_boundary, bytes - to_boundary, MADV_HUGEPAGE);
  }
  values.resize(count);
  return values;
}

}  // namespace heavyspot
