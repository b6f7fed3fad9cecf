#include "formats/uff/writer.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "core/errors.h"
#include "core/units.h"

namespace heavyspot::uff {
namespace {

constexpr std::string_view delimiter_line = "    -1\n";
constexpr std::size_t values_a_line = 6;
constexpr std::size_t value_columns = 13;

/// Padded or cut to so many bytes, on one line and with whole characters.
std::string fitted(std::string_view text, std::size_t bytes) {
  std::size_t kept = std::min(text.size(), bytes);
  while (kept < text.size() && kept > 0 && (text[kept] & 0xC0) == 0x80) --kept;
  std::string field(text.empty() ? "NONE" : text.substr(0, kept));
  std::ranges::replace_if(
      field, [](unsigned char c) { return c < ' '; }, ' ');
  field.resize(bytes, ' ');
  return field;
}

int quantity_code(const Channel& channel) {
  switch (find_sensor_unit(channel.unit).value_or(Unit()).dimension) {
    case Dimension::length: return 8;
    case Dimension::force: return 9;
    case Dimension::velocity: return 11;
    case Dimension::acceleration: return 12;
    default: return 0;
  }
}

std::string axis_record(int code, std::string_view label, std::string_view unit) {
  return fmt::format("{:10}    0    0    0 {} {}\n", code, fitted(label, 20), fitted(unit, 20));
}

std::string dataset_head(const Layout& layout, std::size_t index, Numbers numbers, double start_s) {
  const Channel& channel = layout.channels[index];
  const std::size_t frames = layout.frames.value();
  std::string head(delimiter_line);
  head += numbers == Numbers::text ? "    58\n"
                                   : fmt::format("    58b{:6}{:6}{:12}{:12}{:6}{:6}{:12}{:12}\n", 1, 2, 11,
                                                 4 * frames, 0, 0, 0, 0);
  head += fitted(channel.name, 80) + "\nNONE\nNONE\nNONE\nNONE\n";
  head +=
      fmt::format("{0:5}{1:10}{2:5}{2:10} {3}{1:10}{2:4} {3}{2:10}{2:4}\n", 1, index + 1, 0, fitted("", 10));
  head += fmt::format("{0:10}{1:10}{2:10}{3:13.5E}{4:13.6E}{5:13.5E}\n", 2, frames, 1, start_s,
                      1 / layout.rate_hz.value(), 0.0);
  return head + axis_record(17, "Time", "s") + axis_record(quantity_code(channel), "", channel.unit) +
         axis_record(0, "", "") + axis_record(0, "", "");
}

/// The file holds one channel after another. Values have a fixed width, so each block's place is known at
/// once.
class Writer : public RecordingWriter {
 public:
  Writer(const Path& path, const Layout& layout, Numbers numbers, Overwrite overwrite, double start_s)
      : path_(path),
        file_(path, overwrite),
        out_(file_.draft(), std::ios::binary),
        numbers_(numbers),
        frames_(layout.frames.value()) {
    const std::size_t lines = (frames_ + values_a_line - 1) / values_a_line;
    const std::size_t bytes =
        numbers == Numbers::text ? frames_ * value_columns + lines : frames_ * sizeof(float);
    for (std::size_t c = 0; c < layout.channels.size(); ++c) {
      out_ << dataset_head(layout, c, numbers, start_s);
      places_.push_back(out_.tellp());
      out_.seekp(bytes, std::ios::cur) << delimiter_line;
    }
  }

  void write(const Block& block) override {
    for (std::size_t c = 0; c < places_.size(); ++c) {
      const auto samples = block.channel(c);
      text_.clear();
      for (std::size_t k = 0; numbers_ == Numbers::text && k < samples.size(); ++k) {
        fmt::format_to(fmt::appender(text_), FMT_COMPILE("{:13.5E}"), samples[k]);
        if (const std::size_t count = written_ + k + 1; count % values_a_line == 0 || count == frames_)
          text_.push_back('\n');
      }
      const std::string_view bytes =
          numbers_ == Numbers::text
              ? std::string_view(text_.data(), text_.size())
              : std::string_view(reinterpret_cast<const char*>(samples.data()), samples.size_bytes());
      places_[c] = (out_.seekp(places_[c]) << bytes).tellp();
    }
    written_ += block.frames;
  }

  void finish() override {
    out_.close();
    if (!out_)
      throw BadInput(code::bad_file, fmt::format("cannot write '{}': is the disk full?", path_.string()));
    file_.finish();
  }

 private:
  Path path_;
  NewFile file_;
  std::ofstream out_;
  Numbers numbers_;
  std::size_t frames_;
  std::size_t written_ = 0;
  std::vector<std::streampos> places_;
  fmt::memory_buffer text_;
};

}  // namespace

std::unique_ptr<RecordingWriter> create(const Path& path, const Layout& layout, Numbers numbers,
                                        Overwrite overwrite, double start_s) {
  return std::make_unique<Writer>(path, layout, numbers, overwrite, start_s);
}

}  // namespace heavyspot::uff
