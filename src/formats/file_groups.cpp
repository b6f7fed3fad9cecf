#include "formats/file_groups.h"

#include <fmt/core.h>

namespace heavyspot {

void require_at_most(std::size_t count, std::size_t most, std::string_view things) {
  if (count > most)
    throw BadInput(code::too_large, fmt::format("there are over {} {}: save fewer to a file", most, things));
}

void require_fair_claim(double claimed_bytes, const FileBytes& file) {
  if (claimed_bytes <= 100.0 * file.size()) return;
  throw BadInput(
      code::bad_file,
      fmt::format("its header claims {:.0f} bytes of data, but the file has only {}: copy or export "
                  "it again",
                  claimed_bytes, file.size()));
}

Warning cut_short(std::string_view what, std::size_t held, std::size_t claimed) {
  return {code::file_cut_short,
          fmt::format("{} is cut short: the first {} of its {} samples are there, and {} "
                      "are missing",
                      what, held, claimed, claimed - held)};
}

}  // namespace heavyspot
