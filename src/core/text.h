#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace heavyspot {

/// Without white space at either end, no-break spaces included.
[[nodiscard]] std::string_view trim(std::string_view text);

/// ASCII letters in lower case; everything else unchanged.
[[nodiscard]] std::string lower(std::string_view text);

[[nodiscard]] std::string replace_all(std::string text, std::string_view from, std::string_view to);

/// The trimmed pieces between separators.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

/// Users' text in quotes for a message: cut short if long, and with no control characters.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// 'a', 'b' and 'c', with `last` as the final joining word.
[[nodiscard]] std::string list_of(const std::vector<std::string>& names, std::string_view last = "and");

/// The entry of `known` that `word` is most likely a slip for, if any is close.
[[nodiscard]] std::optional<std::string> nearest_word(std::string_view word,
                                                      const std::vector<std::string>& known);

/// "did you mean 'x'?" if an entry of `known` is close to `word`, else "use 'x', 'y' or 'z'".
[[nodiscard]] std::string suggest(std::string_view word, const std::vector<std::string>& known);

/// Index of `word` in `known`, whatever its case and whether it has spaces, hyphens or underscores.
/// Throws BadInput if it is not there.
[[nodiscard]] std::size_t choose(std::string_view word, const std::vector<std::string>& known);

/// `value` to `digits` significant digits, with an exponent only when it is very large or small.
[[nodiscard]] std::string significant(double value, int digits = 3);

}  // namespace heavyspot
