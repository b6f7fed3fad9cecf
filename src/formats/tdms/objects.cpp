#include "formats/tdms/objects.h"

#include <array>

#include "formats/encoding.h"
#include "formats/file_groups.h"

namespace heavyspot::tdms {
namespace {

using columns::Type;

constexpr std::uint32_t string_type = 0x20;
constexpr std::size_t longest_name = 1024;

/// The form of a value of a type of fixed size.
struct ValueType {
  std::size_t bytes;
  std::optional<Type> type;
};

ValueType value_type(std::uint32_t code, const ByteReader& reader) {
  constexpr std::array plain{Type::i8,  Type::i16, Type::i32, Type::i64, Type::u8,
                             Type::u16, Type::u32, Type::u64, Type::f32, Type::f64};
  if (code >= 1 && code <= plain.size()) return {width_of(plain[code - 1]), plain[code - 1]};
  switch (code) {
    case 0x00: return {0};
    case 0x19: return {4, Type::f32};  // These two come with a unit.
    case 0x1A: return {8, Type::f64};
    case 0x21: return {1, Type::u8};
    case 0x44: return {16, Type::ni_time};
    case 0x08000C: return {8};
    default: reader.require(code == 0x0B || code == 0x1B || code == 0x10000D, "it names no known data type");
  }
  return {16};
}

std::string take_text(ByteReader& reader) {
  const std::size_t size = reader.word();
  std::string text(reader.bytes(std::min(size, longest_name)));
  reader.skip(size - text.size());
  return text;
}

std::size_t take_count(ByteReader& reader) {
  reader.require(reader.word() == 1, "it gives a channel more than one dimension");
  const auto count = reader.take<std::uint64_t>();
  require_fair_claim(static_cast<double>(count), reader.file);
  return count;
}

RawIndex read_plain_index(ByteReader& reader) {
  const std::uint32_t code = reader.word();
  const std::size_t count = take_count(reader);
  if (code != string_type) {
    const auto [bytes, type] = value_type(code, reader);
    return {count, count * bytes, type};
  }
  const auto bytes = reader.take<std::uint64_t>();
  require_fair_claim(static_cast<double>(bytes), reader.file);
  return {count, bytes};
}

void read_device_index(ByteReader& reader, bool is_digital, Object& object) {
  constexpr std::array types{Type::u8,  Type::i8,  Type::u16, Type::i16, Type::u32,
                             Type::i32, Type::u64, Type::i64, Type::f32, Type::f64};
  reader.word();
  RawIndex index{take_count(reader)};
  object.scalers = reader.word();
  reader.require(object.scalers > 0, "it gives a DAQmx channel no scaler");
  const std::size_t scaler_bytes = is_digital ? 17 : 20;
  if (const std::uint32_t code = reader.word(); code < types.size()) index.type = types[code];
  DeviceLayout layout{reader.word(), reader.word()};
  reader.skip(object.scalers * scaler_bytes - 12);
  if (is_digital) {
    object.bit = layout.offset % 8;
    layout.offset /= 8;
  }
  const std::size_t buffers = reader.word();
  require_at_most(buffers, 256, "DAQmx buffers");
  while (layout.row_bytes.size() < buffers) {
    layout.row_bytes.push_back(reader.word());
    reader.require(layout.row_bytes.back() <= 1U << 16U, "it gives DAQmx rows of over 64 kB");
  }
  reader.require(layout.buffer < buffers && layout.offset + width_of(index.type.value_or(Type::u8)) <=
                                                layout.row_bytes[layout.buffer],
                 "it puts a DAQmx channel outside its buffer");
  index.device = std::move(layout);
  object.index = std::move(index);
}

void read_index(ByteReader& reader, Object& object) {
  const std::uint32_t kind = reader.word();
  object.has_data = kind != 0xFFFFFFFF;
  if (!object.has_data || kind == 0) return;  // Zero means as before.
  // The specification prints 0x1369 for digital lines, and DAQmx writes 0x126A.
  if (kind == 0x1269 || kind == 0x126A || kind == 0x1369)
    return read_device_index(reader, kind != 0x1269, object);
  object.index = read_plain_index(reader);
}

bool is_of_use(std::string_view property) {
  return property.starts_with("wf_") || property.starts_with("NI_Scal") ||
         property == "NI_Number_Of_Scales" || property == "unit_string" || property == "NI_UnitDescription";
}

/// Writers restate the first start, or stamp each segment by a clock that jitters.
void note_restart(double start_s, Object& object) {
  const double step_s = object.properties.number("wf_increment").value_or(0);
  const double later_s = start_s - object.properties.numbers.at("wf_start_time");
  const double due_s = step_s * object.samples.size();
  if (!object.restart && later_s != 0 && step_s > 0 &&
      std::abs(later_s - due_s) > 0.1 + 2 * step_s + 1e-3 * due_s)
    object.restart = {object.samples.size(), later_s - due_s};
}

}  // namespace

std::optional<double> Properties::number(const std::string& name) const {
  const auto found = numbers.find(name);
  return found == numbers.end() ? std::nullopt : std::optional(found->second);
}

std::string Properties::text(const std::string& name) const {
  const auto found = texts.find(name);
  return found == texts.end() ? "" : as_utf8(found->second);
}

const Object* Objects::find(const std::string& path) const {
  const auto found = by_path_.find(path);
  return found == by_path_.end() ? nullptr : found->second;
}

Object& Objects::object_at(const std::string& path, const FileBytes& file) {
  Object*& object = by_path_[path];
  if (object == nullptr) object = &all.emplace_back(Object{path, columns::StoredSamples(file)});
  require_at_most(all.size(), 16 * most_channels, "channels and groups");
  return *object;
}

void Objects::read_properties(ByteReader& reader, Object& object) {
  Properties& properties = object.properties;
  for (std::size_t left = reader.word(); left > 0; --left) {
    const std::string name = take_text(reader);
    const std::uint32_t code = reader.word();
    const std::size_t before = properties.numbers.size() + properties.texts.size();
    if (code == string_type) {
      std::string text = take_text(reader);
      if (is_of_use(name)) properties.texts[name] = std::move(text);
    } else {
      const auto [bytes, type] = value_type(code, reader);
      const std::string_view value = reader.bytes(bytes);
      // A later segment may restate the start as its own.
      const bool is_restated = name.starts_with("wf_start") && properties.numbers.contains(name);
      if (type && is_of_use(name) && !is_restated)
        properties.numbers[name] = columns::value_at(value.data(), *type, reader.is_big_endian);
      if (type && is_restated && name == "wf_start_time")
        note_restart(columns::value_at(value.data(), *type, reader.is_big_endian), object);
    }
    properties_ += properties.numbers.size() + properties.texts.size() - before;
    require_at_most(properties_, 200'000, "properties of scaling and timing");
  }
}

void Objects::read_metadata(ByteReader& reader, bool starts_new_list) {
  if (starts_new_list) {
    for (Object* object : listed) object->is_listed = false;
    listed.clear();
  }
  for (std::size_t left = reader.word(); left > 0; --left) {
    Object& object = object_at(take_text(reader), reader.file);
    if (!std::exchange(object.is_listed, true)) listed.push_back(&object);
    read_index(reader, object);
    read_properties(reader, object);
  }
}

}  // namespace heavyspot::tdms
