#pragma once

#include "formats/delimited/head.h"
#include "formats/file_groups.h"

namespace heavyspot::delimited {

/// Whether tables stand side by side, each led by a time column of its own, as channels of several rates do.
[[nodiscard]] bool has_several_clocks(const Dialect& dialect, const Head& head);

/// `start` is where the body lies in the file.
[[nodiscard]] std::vector<Strand> read_with_several_clocks(const Dialect& dialect, const Head& head,
                                                           const FileBytes& file, std::size_t start,
                                                           const Opening& opening);

}  // namespace heavyspot::delimited
