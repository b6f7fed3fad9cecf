#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/bytes/byte_reader.h"
#include "formats/columns/stored_samples.h"

namespace heavyspot::tdms {

struct Properties {
  std::map<std::string, double> numbers;
  std::map<std::string, std::string> texts;

  [[nodiscard]] std::optional<double> number(const std::string& name) const;
  [[nodiscard]] std::string text(const std::string& name) const;
};

/// Where a channel lies in the rows that a DAQmx device wrote.
struct DeviceLayout {
  std::size_t buffer = 0;
  std::size_t offset = 0;
  std::vector<std::size_t> row_bytes;  ///< Of each buffer
};

/// How much an object has in each chunk of a segment.
struct RawIndex {
  std::size_t count = 0;
  std::size_t bytes = 0;
  std::optional<columns::Type> type;  ///< None for text, complex and extended numbers
  std::optional<DeviceLayout> device;
};

/// The file itself, a group or a channel.
struct Object {
  std::string path;
  columns::StoredSamples samples;
  Properties properties;
  RawIndex index;
  bool has_data = false;  ///< In the present segment
  bool is_listed = false;
  std::optional<unsigned> bit;  ///< Of a digital line
  std::size_t scalers = 0;
  std::size_t missing = 0;  ///< Samples that the file promised and lacks
  bool has_odd_values = false;
  /// Where a segment first stated a start that does not follow on: the samples before it, and the jump in
  /// seconds.
  std::optional<std::pair<std::size_t, double>> restart;
};

/// What the metadata of the segments so far add up to.
class Objects {
 public:
  void read_metadata(ByteReader& reader, bool starts_new_list);

  [[nodiscard]] const Object* find(const std::string& path) const;

  std::deque<Object> all;
  std::vector<Object*> listed;  ///< In the order of their data

 private:
  Object& object_at(const std::string& path, const FileBytes& file);
  void read_properties(ByteReader& reader, Object& object);

  std::map<std::string, Object*> by_path_;
  std::size_t properties_ = 0;
};

}  // namespace heavyspot::tdms
