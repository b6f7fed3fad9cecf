#include "formats/delimited/body.h"

#include <algorithm>
#include <utility>

#include "core/parallel.h"
#include "core/vector_code.h"
#include "formats/delimited/row_reader.h"

namespace heavyspot::delimited {
namespace {

constexpr std::size_t bytes_a_piece = 1U << 19U;

/// Some lines, and the frames set aside for them.
struct Piece {
  std::string_view lines;
  std::size_t first_frame = 0;
  std::size_t frames = 0;
  bool is_damaged = false;
};

std::vector<Piece> cut_between_lines(std::string_view text) {
  std::vector<Piece> pieces;
  while (!text.empty()) {
    std::string_view rest = text.substr(std::min(bytes_a_piece, text.size()));
    take_line(rest);
    pieces.push_back({text.substr(0, text.size() - rest.size())});
    text = rest;
  }
  return pieces;
}

/// The lines that are not empty: a line end follows something else, or the text ends without one.
HEAVYSPOT_VECTOR_CLONES std::size_t count_lines(std::string_view lines) {
  constexpr std::size_t stride = 128;  // Few enough to count in a byte
  const auto is_end = [](char c) -> std::uint8_t {
    return static_cast<std::uint8_t>(c == '\n') | static_cast<std::uint8_t>(c == '\r');
  };
  const auto ends_at = [&](const char* at) -> std::uint8_t { return is_end(at[1]) & ~is_end(at[0]); };
  std::size_t count = is_end(lines.back()) != 0 ? 0 : 1;
  std::size_t i = 0;
  for (; i + stride < lines.size(); i += stride) {
    std::uint8_t some = 0;
    for (std::size_t k = 0; k < stride; ++k) some += ends_at(lines.data() + i + k);
    count += some;
  }
  for (; i + 1 < lines.size(); ++i) count += ends_at(lines.data() + i);
  return count;
}

/// Stops at the first row after a damaged line.
void read_piece(const Form& form, Piece& piece, TableRows& body) {
  const auto& [dialect, head, roles] = form;
  RowReader reader(dialect, head, piece.lines);
  std::vector<double> values(dialect.fields.size());
  std::size_t frame = piece.first_frame;
  for (; reader.next(values) && !reader.damage(); ++frame) {
    for (std::size_t c = 0; c < roles.channels.size(); ++c)
      body.block->channel(c)[frame] = static_cast<float>(values[roles.channels[c]]);
    if (roles.time) body.stamps_s[frame] = values[*roles.time] * roles.seconds_a_unit;
  }
  piece.frames = frame - piece.first_frame;
  piece.is_damaged = reader.damage().has_value();
}

/// Closes up the frames that were set aside for lines which turned out to hold no data.
template <class T>
std::size_t close_up(const std::vector<Piece>& pieces, std::span<T> values) {
  std::size_t end = 0;
  for (const Piece& piece : pieces) {
    if (end < piece.first_frame)
      std::copy_n(values.begin() + piece.first_frame, piece.frames, values.begin() + end);
    end += piece.frames;
  }
  return end;
}

}  // namespace

Body read_body(const Form& form, std::string_view lines) {
  const Dialect& dialect = form.dialect;
  const columns::Roles& roles = form.roles;
  std::vector<Piece> pieces = cut_between_lines(lines);
  parallel_for(pieces.size(), [&](std::size_t i) {
    // A whole row has a digit and a separator for each field.
    pieces[i].frames =
        std::min(count_lines(pieces[i].lines), (pieces[i].lines.size() + 1) / (2 * dialect.fields.size()));
  });
  std::size_t frames = 0;
  for (Piece& piece : pieces) piece.first_frame = std::exchange(frames, frames + piece.frames);
  TableRows body{std::make_shared<Block>(roles.channels.size(), frames),
                 large_vector<double>(roles.time ? frames : 0)};
  parallel_for(pieces.size(), [&](std::size_t i) { read_piece(form, pieces[i], body); });
  for (std::size_t c = 0; c < roles.channels.size(); ++c) frames = close_up(pieces, body.block->channel(c));
  body.block->frames = frames;
  if (roles.time) body.stamps_s.resize(close_up(pieces, std::span(body.stamps_s)));
  return {std::move(body), std::ranges::any_of(pieces, &Piece::is_damaged)};
}

}  // namespace heavyspot::delimited
