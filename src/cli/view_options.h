#pragma once

#include "app/view_recording.h"
#include "cli/command.h"
#include "core/text.h"

namespace heavyspot::views {

/// A view's `own` options, then those that choose and calibrate channels and read the recording.
[[nodiscard]] std::vector<Option> options_for_view(std::vector<Option> own);
/// `own`, and where two sensors point.
[[nodiscard]] std::vector<Option> with_pair_options(std::vector<Option> own);
[[nodiscard]] Viewing viewing_of(const Arguments& arguments, const Progress& progress);

[[nodiscard]] std::vector<Option> with_spectrum_options(std::vector<Option> own = {});
[[nodiscard]] SpectrumOptions spectrum_options(const Arguments& arguments);

[[nodiscard]] std::optional<std::size_t> count_option(const Arguments& arguments, const std::string& name,
                                                      long most);
/// The two halves of "a, b". A semicolon may part them instead, for decimal commas.
[[nodiscard]] std::array<std::string_view, 2> two_values(std::string_view typed);

template <class Enum>
[[nodiscard]] std::optional<Enum> choice_option(const Arguments& arguments, const std::string& name,
                                                const std::vector<std::string>& words) {
  return arguments.find(name,
                        [&](std::string_view typed) { return static_cast<Enum>(choose(typed, words)); });
}

}  // namespace heavyspot::views
