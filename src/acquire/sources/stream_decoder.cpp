#include "acquire/sources/stream_decoder.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/text.h"
#include "formats/json.h"

namespace heavyspot {
namespace {

constexpr std::string_view stream_magic = "HSP";
constexpr std::size_t message_head_bytes = 12;
constexpr std::uint32_t most_payload_bytes = 4U << 20U;
const std::vector<std::string> sample_formats{"f32", "i32", "i16"};

template <class T>
T number_at(std::string_view bytes, std::size_t offset) {
  T value;
  std::memcpy(&value, bytes.data() + offset, sizeof value);
  return value;
}

template <class T>
std::vector<float> scaled_samples(std::string_view bytes, const std::vector<float>& scales) {
  if (bytes.size() % (sizeof(T) * scales.size()) != 0) {
    throw BadInput(
        code::bad_value,
        fmt::format("the stream sent {} bytes of samples, which is no whole number of frames of {} channels: "
                    "correct the bridge",
                    bytes.size(), scales.size()));
  }
  std::vector<float> values(bytes.size() / sizeof(T));
  for (std::size_t first = 0; first < values.size(); first += scales.size()) {
    for (std::size_t c = 0; c < scales.size(); ++c)
      values[first + c] = scales[c] * static_cast<float>(number_at<T>(bytes, (first + c) * sizeof(T)));
  }
  return values;
}

[[noreturn]] void fail_description(std::string_view problem) {
  throw BadInput(code::bad_value,
                 fmt::format("the stream's description is wrong ({}): correct the bridge", problem));
}

void require_known_keys(const Json& object, const std::vector<std::string>& known) {
  for (const auto& item : object.items()) {
    if (std::ranges::count(known, item.key()) == 0)
      fail_description(fmt::format("{} is no key; {}", in_quotes(item.key()), suggest(item.key(), known)));
  }
}

}  // namespace

void StreamDecoder::feed(std::string_view bytes) {
  bytes_.erase(0, std::exchange(used_, 0));
  bytes_.append(bytes);
}

std::optional<StreamDecoder::Message> StreamDecoder::next_message() {
  for (; used_ + message_head_bytes <= bytes_.size(); ++used_) {
    const std::string_view rest = std::string_view(bytes_).substr(used_);
    const auto size = number_at<std::uint32_t>(rest, 4);
    if (!rest.starts_with(stream_magic) || size != ~number_at<std::uint32_t>(rest, 8) ||
        size > most_payload_bytes)
      continue;
    const std::size_t end = message_head_bytes + size;
    if (rest.size() < end + 4) break;
    if (crc32_z(0, reinterpret_cast<const Bytef*>(rest.data()), end) != number_at<std::uint32_t>(rest, end))
      continue;
    used_ += end + 4;
    return Message{rest[3], rest.substr(message_head_bytes, size)};
  }
  return std::nullopt;
}

bool StreamDecoder::find_layout() {
  while (description_.empty()) {
    const auto message = next_message();
    if (!message) return false;
    if (message->kind == 'D') read_description(message->payload);
  }
  return true;
}

void StreamDecoder::read_description(std::string_view text) {
  try {
    const Json description = Json::parse(text);
    require_known_keys(description, {"version", "rate_hz", "format", "channels"});
    if (description.at("version") != 1) fail_description("only version 1 is known");
    const double rate_hz = description.at("rate_hz");
    if (!(rate_hz >= 10 && rate_hz <= 1e6)) fail_description("rate_hz must be from 10 to a million");
    layout_.rate_hz = rate_hz;
    format_ = at_place("the stream's format",
                       [&] { return choose(description.at("format").get<std::string>(), sample_formats); });
    for (const Json& channel : description.at("channels")) {
      require_known_keys(channel, {"name", "unit", "scale"});
      layout_.channels.push_back({channel.at("name"), channel.value("unit", "")});
      scales_.push_back(channel.value("scale", 1.0F));
    }
  } catch (const Json::exception& error) {
    fail_description(error.what());
  }
  if (scales_.empty() || scales_.size() > most_live_channels)
    fail_description(fmt::format("it must list 1 to {} channels", most_live_channels));
  description_ = text;
}

std::optional<Packet> StreamDecoder::next() {
  while (const auto message = has_ended_ ? std::nullopt : next_message()) {
    if (message->kind == 'D' && message->payload != description_)
      throw CannotAnswer(code::source_lost, "the stream changed its rate or its channels: connect again");
    has_ended_ = message->kind == 'E';
    if (message->kind == 'S' && message->payload.size() > 8) return read_samples(message->payload);
  }
  return std::nullopt;
}

Packet StreamDecoder::read_samples(std::string_view payload) {
  const auto first = number_at<std::uint64_t>(payload, 0);
  if (first < next_frame_ || first >= std::uint64_t{1} << 52U) {
    throw CannotAnswer(
        code::source_lost,
        fmt::format("the stream's count of frames went from {} to {}, as after a restart: connect again",
                    next_frame_, first));
  }
  const std::string_view bytes = payload.substr(8);
  const std::vector<float> values = format_ == 0   ? scaled_samples<float>(bytes, scales_)
                                    : format_ == 1 ? scaled_samples<std::int32_t>(bytes, scales_)
                                                   : scaled_samples<std::int16_t>(bytes, scales_);
  if (!origin_) origin_ = first;
  next_frame_ = first + values.size() / scales_.size();
  return Packet{first - *origin_, deinterleave(values, scales_.size())};
}

}  // namespace heavyspot
