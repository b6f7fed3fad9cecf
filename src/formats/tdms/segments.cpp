#include "formats/tdms/segments.h"

#include <fmt/core.h>

#include <numeric>

#include "formats/file_groups.h"

namespace heavyspot::tdms {
namespace {

constexpr std::size_t lead_in_bytes = 28;
constexpr std::uint32_t has_metadata = 1U << 1U;
constexpr std::uint32_t has_new_list = 1U << 2U;
constexpr std::uint32_t is_interleaved = 1U << 5U;
constexpr std::uint32_t is_big_endian = 1U << 6U;
constexpr std::uint64_t never_finished = ~std::uint64_t{0};

/// One channel within a chunk.
struct Slot {
  Object* object;
  std::size_t offset;
  std::size_t stride;
  std::size_t row_start;  ///< Where the rows start that it shares with others
};

/// What a segment's data repeat.
struct Chunk {
  std::vector<Slot> slots;
  std::size_t bytes = 0;
};

/// DAQmx buffers follow one another, and each is rows of the channels that share it.
Chunk device_chunk(const std::vector<Object*>& objects, const ByteReader& reader) {
  const std::vector<std::size_t>& row_bytes = objects.front()->index.device->row_bytes;
  std::vector<std::size_t> starts(row_bytes.size() + 1);
  for (const Object* object : objects) {
    const auto& device = object->index.device;
    reader.require(device && device->row_bytes == row_bytes, "its DAQmx channels disagree on their buffers");
    starts[device->buffer + 1] =
        std::max(starts[device->buffer + 1], object->index.count * row_bytes[device->buffer]);
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  Chunk chunk{.bytes = starts.back()};
  for (Object* object : objects) {
    const DeviceLayout& device = *object->index.device;
    chunk.slots.push_back(
        {object, starts[device.buffer] + device.offset, row_bytes[device.buffer], starts[device.buffer]});
  }
  return chunk;
}

Chunk chunk_of(const Objects& objects, bool interleaved, const ByteReader& reader) {
  std::vector<Object*> present;
  std::ranges::copy_if(objects.listed, std::back_inserter(present),
                       [](const Object* object) { return object->has_data && object->index.count > 0; });
  if (std::ranges::any_of(present, [](const Object* object) { return object->index.device.has_value(); })) {
    reader.require(present.front()->index.device.has_value(), "it mixes DAQmx data with others");
    return device_chunk(present, reader);
  }
  Chunk chunk;
  std::size_t row_bytes = 0;
  for (Object* object : present) {
    const RawIndex& index = object->index;
    reader.require(!interleaved || index.count == present[0]->index.count,
                   "its interleaved channels differ in length");
    chunk.slots.push_back({object, interleaved ? row_bytes : chunk.bytes, index.bytes / index.count,
                           interleaved ? 0 : chunk.bytes});
    row_bytes += index.bytes / index.count;
    chunk.bytes += index.bytes;
  }
  for (Slot& slot : chunk.slots) slot.stride = interleaved ? row_bytes : slot.stride;
  return chunk;
}

struct SegmentData {
  std::size_t start = 0;
  std::size_t bytes = 0;
  std::size_t claimed_bytes = 0;
  bool is_cut = false;
  bool is_big_endian = false;
};

/// The samples in a last chunk that is not whole. One that was written short gives every channel the same
/// share; one that was cut off is used only where its channels are interleaved or would otherwise have
/// nothing.
columns::Extent last_extent(const Chunk& chunk, const Slot& slot, const SegmentData& data,
                            columns::Extent whole) {
  const std::size_t rest = data.bytes % chunk.bytes;
  const bool is_contiguous = slot.stride == width_of(whole.type) && !slot.object->index.device;
  whole.offset = data.start + data.bytes - rest;
  whole.repeats = 1;
  if (is_contiguous && !data.is_cut) {
    const auto share = [&](std::size_t of) {
      return static_cast<std::size_t>(1.0L * of * rest / chunk.bytes);
    };
    whole.offset += share(slot.offset);
    whole.count = share(whole.count);
    return whole;
  }
  const bool is_used = !is_contiguous || chunk.slots.size() == 1 || slot.object->samples.size() == 0;
  whole.offset += slot.offset;
  whole.count = is_used ? std::min(whole.count, (rest - std::min(rest, slot.row_start)) / slot.stride) : 0;
  return whole;
}

/// Returns how many more extents are now kept.
std::size_t note_samples(const Chunk& chunk, const SegmentData& data) {
  std::size_t extents = 0;
  for (const Slot& slot : chunk.slots) {
    Object& object = *slot.object;
    object.has_odd_values = object.has_odd_values || !object.index.type;
    if (!object.index.type) continue;
    const std::size_t samples_before = object.samples.size();
    extents -= object.samples.extents();
    const columns::Extent whole{
        data.start + slot.offset, object.index.count, *object.index.type, data.is_big_endian, slot.stride,
        data.bytes / chunk.bytes, chunk.bytes};
    object.samples.append(whole);
    if (data.bytes % chunk.bytes > 0) object.samples.append(last_extent(chunk, slot, data, whole));
    extents += object.samples.extents();
    const std::size_t promised = (data.claimed_bytes + chunk.bytes - 1) / chunk.bytes * whole.count;
    if (data.is_cut) object.missing = promised - (object.samples.size() - samples_before);
  }
  return extents;
}

}  // namespace

Objects read_segments(const FileBytes& file, Warnings& warnings, const Progress& progress) {
  Objects objects;
  Chunk chunk;
  std::size_t extents = 0;
  std::uint32_t earlier_contents = 0;
  ByteReader reader{file};
  for (std::size_t segments = 1; reader.left() > 0; ++segments) {
    const auto stop_at = [&, start = reader.at](std::string_view where) {
      warnings.push_back(
          {code::file_cut_short, fmt::format("the file is cut short {} segment {}, at byte {}: what came "
                                             "before it is read",
                                             where, segments, start)});
    };
    reader.is_big_endian = false;
    const std::uint32_t tag = reader.left() < lead_in_bytes ? 0 : reader.word();
    if (tag == 0) {  // A crash may leave space that was set aside but never written.
      stop_at("before");
      break;
    }
    reader.require(tag == number_at<std::uint32_t>("TDSm"), "no segment starts where the one before said");
    const std::uint32_t contents = reader.word();
    reader.is_big_endian = (contents & is_big_endian) != 0;
    reader.word();
    const auto length = reader.take<std::uint64_t>();
    const auto metadata_bytes = reader.take<std::uint64_t>();
    if (length != never_finished) require_fair_claim(static_cast<double>(length), file);
    reader.require(metadata_bytes <= length, "its metadata are longer than their segment");
    if (metadata_bytes > reader.left()) {
      stop_at("in the header of");
      break;
    }
    const std::size_t held = std::min<std::uint64_t>(length, reader.left());
    const SegmentData data{reader.at + metadata_bytes, held - metadata_bytes,
                           (length == never_finished ? held : length) - metadata_bytes, held < length,
                           reader.is_big_endian};
    reader.end = data.start;
    if ((contents & has_metadata) != 0) objects.read_metadata(reader, (contents & has_new_list) != 0);
    if (contents != std::exchange(earlier_contents, contents) || (contents & has_metadata) != 0)
      chunk = chunk_of(objects, (contents & is_interleaved) != 0, reader);
    require_fair_claim(data.bytes > 0 ? static_cast<double>(chunk.bytes) : 0, file);
    if (chunk.bytes > 0 && data.claimed_bytes > 0) extents += note_samples(chunk, data);
    require_at_most(extents, 2'000'000, "uneven pieces of channels");
    if (length == never_finished) {
      warnings.push_back({code::file_cut_short, "the file was never closed, so its end may be missing"});
    }
    reader.at = data.start + data.bytes;
    reader.end = file.size();
    if (segments % 1024 == 0) progress("Indexing", 1.0 * reader.at / file.size());
  }
  return objects;
}

}  // namespace heavyspot::tdms
