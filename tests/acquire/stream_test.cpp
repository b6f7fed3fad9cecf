#include <arpa/inet.h>
#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/socket.h>

#include <numeric>

#include "acquire/session.h"
#include "acquire/sources/stream.h"
#include "acquire/sources/stream_decoder.h"
#include "support/live.h"
#include "support/refusal.h"
#include "support/sample_stream.h"
#include "support/scratch_folder.h"

namespace heavyspot {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

void send_all(const Descriptor& link, const std::string& bytes) {
  ASSERT_EQ(write(link.get(), bytes.data(), bytes.size()), std::ssize(bytes));
}

std::vector<std::uint64_t> decode_in_pieces(const std::string& bytes, std::size_t piece) {
  StreamDecoder decoder;
  std::vector<std::uint64_t> firsts;
  for (std::size_t at = 0; at < bytes.size(); at += piece) {
    decoder.feed(std::string_view(bytes).substr(at, piece));
    if (!decoder.find_layout()) continue;
    while (const auto packet = decoder.next()) firsts.push_back(packet->first_frame);
  }
  return firsts;
}

TEST(SampleStream, EndsWithTheBytesThatZlibsChecksumGives) {
  // From Python: b"HSPE" + struct.pack("<II", 0, 0xFFFFFFFF), then its zlib.crc32.
  EXPECT_EQ(stream_message('E'), std::string("HSPE\0\0\0\0\xff\xff\xff\xff\xa7\x5c\x4c\x5f", 16));
}

TEST(SampleStream, IsJoinedAnywhereAndCutAnyhow) {
  const std::string bytes = counted_frames(400, 50).substr(77) + "boot: HSP ready\r\n" +
                            counted_frames(450, 50) + counting_description() + counted_frames(500, 50) +
                            stream_message('X', "later") + counting_description() + counted_frames(550, 7) +
                            counted_frames(600, 1);
  for (const std::size_t piece : {1, 13, 4096})
    EXPECT_THAT(decode_in_pieces(bytes, piece), ElementsAre(0, 50, 100));
}

TEST(SampleStream, AnyDamagedOrMissingByteLosesItsOwnPacketOnly) {
  const std::string middle = counted_frames(4, 4);
  for (std::size_t at = 0; at < middle.size(); ++at) {
    std::string flipped = middle;
    flipped[at] ^= 0x10;
    for (const std::string& damaged : {flipped, std::string(middle).erase(at, 1)}) {
      EXPECT_THAT(
          decode_in_pieces(counting_description() + counted_frames(0, 4) + damaged + counted_frames(8, 4), 9),
          ElementsAre(0, 8))
          << at;
    }
  }
}

TEST(SampleStream, ScalesWholeNumbers) {
  for (const std::string format : {"i16", "i32"}) {
    StreamDecoder decoder;
    decoder.feed(stream_message('D', R"({"version": 1, "rate_hz": 50, "format": ")" + format +
                                         R"(", "channels": [{"name": "a", "scale": 0.5}, {"name": "b"}]})"));
    decoder.feed(format == "i16" ? stream_samples<int16_t>(9, {-6, 7, 8, -32768})
                                 : stream_samples<int32_t>(9, {-6, 7, 8, -32768}));
    ASSERT_TRUE(decoder.find_layout());
    const BlockPtr block = decoder.next().value_or(Packet()).block;
    EXPECT_THAT(std::vector(block->channel(0).begin(), block->channel(0).end()), ElementsAre(-3, 4));
    EXPECT_EQ(block->channel(1)[1], -32768);
  }
}

TEST(SampleStream, RefusesABridgeThatIsWrong) {
  const auto refused = [](const std::string& bytes) {
    return refusal([&] { return decode_in_pieces(bytes, 100); });
  };
  EXPECT_THAT(refused(stream_message('D', R"({"version": 1, "rate": 5})")), HasSubstr("'rate' is no key"));
  EXPECT_THAT(refused(stream_message('D', "[1")), HasSubstr("description is wrong"));
  EXPECT_THAT(refused(counting_description() + stream_samples<float>(0, {1, 2, 3})),
              HasSubstr("no whole number of frames"));
  EXPECT_THAT(refused(counting_description() + counted_frames(50, 5) + counted_frames(0, 5)),
              HasSubstr("from 55 to 0, as after a restart"));
  EXPECT_THAT(refused(counting_description() + stream_message('D', "{}")), HasSubstr("3 source-lost"));
}

TEST(SampleStream, ComesOverTcpAndShowsAStallAndThenALoss) {
  const Descriptor server(socket(AF_INET, SOCK_STREAM, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr{htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  ASSERT_EQ(bind(server.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
  getsockname(server.get(), reinterpret_cast<sockaddr*>(&address), &size);
  const LiveSetup setup{.source =
                            parse_source_address("tcp:127.0.0.1:" + std::to_string(ntohs(address.sin_port)))};
  EXPECT_THAT(refusal([&] { return Acquisition(setup); }), HasSubstr("start the bridge first"));

  listen(server.get(), 1);
  std::optional<Descriptor> link;
  std::jthread bridge([&] {
    send_all(link.emplace(accept(server.get(), nullptr, nullptr)),
             counting_description() + counted_frames(0, 20));
  });
  LiveSession session(setup);
  bridge.join();
  const auto comes_to = [&](SourceState state, bool has_readings) {
    return eventually([&] {
      const Snapshot now = session.snapshot({.scope = true});
      return now.status.state == state && now.readings.has_value() == has_readings;
    });
  };
  EXPECT_TRUE(comes_to(SourceState::stalled, false));
  const ScratchFolder folder;
  session.acquisition().start_recording({folder.path("run.wav")});
  send_all(*link, counted_frames(30, 500));
  EXPECT_TRUE(comes_to(SourceState::running, true));
  EXPECT_EQ(session.snapshot().status.losses.frames, 10);
  link.reset();
  EXPECT_TRUE(comes_to(SourceState::lost, false));
  session.acquisition().stop_recording();
  EXPECT_THAT(session.snapshot().recording->fault->message,
              HasSubstr("connect again. The first 0.5 s are kept"));
}

TEST(SampleStream, ComesOverASerialPortWithEveryByteUnchanged) {
  const Descriptor board(posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK));
  ASSERT_EQ(grantpt(board.get()) + unlockpt(board.get()), 0);
  std::vector<int16_t> every_byte(256);
  std::iota(every_byte.begin(), every_byte.end(), 0);
  const std::jthread sending([&](const std::stop_token& stop) {
    for (uint64_t frame = 0; !stop.stop_requested(); frame += 256) {
      const std::string bytes =
          stream_message('D',
                         R"({"version": 1, "rate_hz": 5000, "format": "i16", "channels": [{"name": "a"}]})") +
          stream_samples(frame, every_byte);
      std::ignore = write(board.get(), bytes.data(), bytes.size());
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
  });
  const auto source =
      open_stream(parse_source_address(std::string("serial:") + ptsname(board.get()) + ":115200"));
  std::optional<Packet> packet;
  ASSERT_TRUE(eventually([&] { return (packet = source->read()).has_value(); }));
  EXPECT_TRUE(std::ranges::equal(packet->block->channel(0), every_byte));
}

TEST(SourceAddress, ReadsEachKindAndRefusesHalfOfOne) {
  for (const std::string text : {"audio", "audio:Scarlett 2i2 (hw:1,0)", "tcp:[::1]:7700",
                                 "serial:/dev/ttyACM0:9600", "pipe:-", "replay:a:1"})
    EXPECT_EQ(parse_source_address(text).text(), text);
  EXPECT_EQ(parse_source_address("serial:/dev/serial/by-path/pci-0:1.0-port0").number, 921600);
  EXPECT_THAT(refusal([] { return parse_source_address("tcp:daq"); }), HasSubstr("tcp:HOST:PORT"));
  EXPECT_THAT(refusal([] { return parse_source_address("replya:a.wav"); }), HasSubstr("'replay'"));
}

}  // namespace
}  // namespace heavyspot
