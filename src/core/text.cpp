#include "core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/errors.h"

namespace heavyspot {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t best = std::min({row[j] + 1, row[j + 1] + 1, diagonal + (letter == b[j] ? 0 : 1)});
      diagonal = row[j + 1];
      row[j + 1] = best;
    }
  }
  return row.back();
}

std::string bare_word(std::string_view word) {
  std::string bare = lower(trim(word));
  std::erase_if(bare, [](char c) { return c == ' ' || c == '-' || c == '_'; });
  return bare;
}

}  // namespace

std::string_view trim(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : {" ", "\t", "\r", "\n", "\u00a0", "\u202f", "\u3000"}) {
      while (text.starts_with(space)) text.remove_prefix(space.size());
      while (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::string lower(std::string_view text) {
  std::string out(text);
  for (char& c : out) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return out;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  std::string out;
  std::size_t done = 0;
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
    out.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  if (done == 0) return text;
  return out.append(text, done);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (true) {
    const auto at = text.find(separator);
    pieces.push_back(trim(text.substr(0, at)));
    if (at == std::string_view::npos) return pieces;
    text.remove_prefix(at + 1);
  }
}

std::string in_quotes(std::string_view text) {
  std::size_t kept = std::min<std::size_t>(text.size(), 120);
  while (kept < text.size() && (text[kept] & 0xC0) == 0x80) ++kept;  // Keep whole UTF-8 characters.
  std::string out(text.substr(0, kept));
  std::ranges::replace_if(
      out, [](unsigned char c) { return c < 0x20 || c == 0x7F; }, ' ');
  return "'" + out + (kept < text.size() ? "...'" : "'");
}

std::string list_of(const std::vector<std::string>& names, std::string_view last) {
  constexpr std::size_t most = 30;
  std::string out;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i == most) return fmt::format("{} {} {} more", out, last, names.size() - most);
    if (i > 0) out += i + 1 < names.size() ? ", " : fmt::format(" {} ", last);
    out += in_quotes(names[i]);
  }
  return out;
}

std::optional<std::string> nearest_word(std::string_view word, const std::vector<std::string>& known) {
  const std::string typed = bare_word(word.substr(0, 200));
  std::optional<std::string> best;
  std::size_t least = std::max<std::size_t>(typed.size() / 3, typed.size() > 3 ? 2 : 1) + 1;
  for (const std::string& candidate : known) {
    const std::size_t distance = edit_distance(typed, bare_word(candidate));
    if (distance < least && distance < typed.size()) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

std::string suggest(std::string_view word, const std::vector<std::string>& known) {
  if (const auto near = nearest_word(word, known)) return fmt::format("did you mean {}?", in_quotes(*near));
  return known.empty() ? "remove it" : "use " + list_of(known, "or");
}

std::size_t choose(std::string_view word, const std::vector<std::string>& known) {
  auto found = std::ranges::find(known, word);
  if (found == known.end()) found = std::ranges::find(known, bare_word(word), bare_word);
  if (found != known.end()) return found - known.begin();
  throw BadInput(code::bad_value,
                 fmt::format("{} is not known here: {}", in_quotes(word), suggest(word, known)));
}

std::string significant(double value, int digits) {
  if (value == 0) return "0";
  // The exponent is taken after rounding, so that 9.996 becomes 10.0 and not 10.00.
  std::string scientific = fmt::format("{:.{}e}", value, digits - 1);
  if (!std::isfinite(value)) return scientific;
  const int exponent = std::stoi(scientific.substr(scientific.find('e') + 1));
  if (exponent < -5 || exponent > 6) return scientific;
  return fmt::format("{:.{}f}", value, std::max(0, digits - 1 - exponent));
}

}  // namespace heavyspot
