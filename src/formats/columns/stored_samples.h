#pragma once

#include <span>
#include <vector>

#include "formats/bytes/file_bytes.h"

namespace heavyspot::columns {

enum class Type : std::uint8_t { i8, u8, i16, u16, i32, u32, i64, u64, f32, f64, ni_time };

[[nodiscard]] std::size_t width_of(Type type);

[[nodiscard]] double value_at(const char* bytes, Type type, bool is_big_endian);

/// Evenly spaced numbers in a file, in a pattern that may itself repeat at even spacing.
struct Extent {
  std::size_t offset = 0;
  std::size_t count = 0;
  Type type = Type::f64;
  bool is_big_endian = false;
  std::size_t stride = width_of(type);
  std::size_t repeats = 1;
  std::size_t period = 0;
};

/// Where one channel's samples lie. Every binary format comes down to this.
class StoredSamples {
 public:
  explicit StoredSamples(FileBytes file) : file_(std::move(file)) {}

  /// The extent must lie within the file.
  void append(const Extent& extent);
  [[nodiscard]] std::size_t size() const { return ends_.empty() ? 0 : ends_.back(); }
  [[nodiscard]] std::size_t extents() const { return extents_.size(); }

  /// Whether other channels lie so closely between its samples that they are best read together.
  [[nodiscard]] bool is_interleaved() const;

  /// As floats or doubles.
  template <class Real>
  void read(std::size_t first, std::span<Real> values, ByteWindow& window) const;
  [[nodiscard]] std::vector<double> values(std::size_t first, std::size_t count) const;

 private:
  FileBytes file_;
  std::vector<Extent> extents_;
  std::vector<std::size_t> ends_;  ///< The number of samples up to the end of each
};

/// Stores numbers that are parsed from text one at a time.
class Spool {
 public:
  explicit Spool(const FileBytes& scratch) : scratch_(scratch), stored_(scratch) {}

  void push(double value) {
    waiting_.push_back(value);
    if (waiting_.size() == 4096) flush();
  }
  [[nodiscard]] std::size_t size() const { return stored_.size() + waiting_.size(); }
  /// All so far.
  [[nodiscard]] const StoredSamples& stored();

 private:
  void flush();

  FileBytes scratch_;
  StoredSamples stored_;
  std::vector<double> waiting_;
};

}  // namespace heavyspot::columns
