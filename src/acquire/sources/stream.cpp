#include "acquire/sources/stream.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <netdb.h>
#include <poll.h>
#include <sys/socket.h>
#include <termios.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <map>

#include "acquire/sources/stream_decoder.h"
#include "formats/descriptor.h"

namespace heavyspot {
namespace {

constexpr int seconds_to_connect = 5;
/// Long enough for a bridge to load its driver, or a board to restart when its port is opened.
constexpr double seconds_to_describe = 10;

[[noreturn]] void fail_to_open(const SourceAddress& address, std::string_view reason,
                               std::string_view remedy) {
  throw BadInput(code::no_source, fmt::format("cannot open {} ({}): {}", address.text(), reason, remedy));
}

Descriptor connect_tcp(const SourceAddress& address) {
  const bool is_bracketed = address.name.starts_with('[') && address.name.ends_with(']');
  const std::string host = is_bracketed ? address.name.substr(1, address.name.size() - 2) : address.name;
  const addrinfo hints{.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), std::to_string(address.number).c_str(), &hints, &found))
    fail_to_open(address, gai_strerror(error), "check the host's name");
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, freeaddrinfo);
  int error = 0;
  for (; found != nullptr; found = found->ai_next) {
    Descriptor link(socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const timeval limit{.tv_sec = seconds_to_connect};
    setsockopt(link.get(), SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
    if (connect(link.get(), found->ai_addr, found->ai_addrlen) == 0) return link;
    error = errno == EINPROGRESS ? ETIMEDOUT : errno;
  }
  fail_to_open(address, std::strerror(error), "start the bridge first, and check its host and port");
}

Descriptor open_serial(const SourceAddress& address) {
  static const std::map<long, speed_t> bauds{
      {9600, B9600},       {19200, B19200},     {38400, B38400},     {57600, B57600},    {115200, B115200},
      {230400, B230400},   {460800, B460800},   {500000, B500000},   {921600, B921600},  {1000000, B1000000},
      {1500000, B1500000}, {2000000, B2000000}, {3000000, B3000000}, {4000000, B4000000}};
  if (!bauds.contains(address.number))
    fail_to_open(address, "no such baud rate", "use a standard one, such as 115200, 921600 or 2000000");
  Descriptor port(open(address.name.c_str(), O_RDONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC));
  termios mode{};
  if (port.get() >= 0 && tcgetattr(port.get(), &mode) == 0) {
    cfmakeraw(&mode);
    mode.c_cflag |= CLOCAL | CREAD;
    cfsetspeed(&mode, bauds.at(address.number));
    if (tcsetattr(port.get(), TCSANOW, &mode) == 0) return port;
  }
  fail_to_open(address, std::strerror(errno),
               errno == EACCES ? "join the group 'dialout'" : "'heavyspot devices' lists the ports");
}

Descriptor open_pipe(const SourceAddress& address) {
  Descriptor pipe(address.name == "-" ? dup(STDIN_FILENO)
                                      : open(address.name.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  if (pipe.get() < 0)
    fail_to_open(address, std::strerror(errno),
                 "make the pipe with mkfifo, or use pipe:- for standard input");
  return pipe;
}

class StreamSource : public LiveSource {
 public:
  StreamSource(Descriptor link, const SourceAddress& address) : link_(std::move(link)), buffer_(1U << 18U) {
    for (const auto start = LiveClock::now(); !decoder_.find_layout(); receive()) {
      if (!is_closed_ && seconds_since(start) < seconds_to_describe) continue;
      fail_to_open(
          address, has_received_ ? "what it sends is not the sample stream" : "it sends nothing",
          address.kind == SourceKind::serial ? "check the bridge and the baud rate" : "check the bridge");
    }
  }

  [[nodiscard]] const Layout& layout() const override { return decoder_.layout(); }
  [[nodiscard]] bool has_ended() const override { return decoder_.has_ended(); }

  [[nodiscard]] std::optional<Packet> read() override {
    if (auto packet = decoder_.next(); packet || has_ended()) return packet;
    if (is_closed_)
      throw CannotAnswer(code::source_lost,
                         "the stream broke off: check the cable and the bridge, and connect again");
    receive();
    return decoder_.next();
  }

 private:
  void receive() {
    pollfd wanted{.fd = link_.get(), .events = POLLIN};
    if (poll(&wanted, 1, patience.count()) <= 0) return;
    const ssize_t size = ::read(link_.get(), buffer_.data(), buffer_.size());
    is_closed_ = size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR);
    if (size <= 0) return;
    has_received_ = true;
    decoder_.feed({buffer_.data(), static_cast<std::size_t>(size)});
  }

  Descriptor link_;
  std::vector<char> buffer_;
  StreamDecoder decoder_;
  bool has_received_ = false;
  bool is_closed_ = false;
};

}  // namespace

std::unique_ptr<LiveSource> open_stream(const SourceAddress& address) {
  const auto open_link = address.kind == SourceKind::tcp      ? connect_tcp
                         : address.kind == SourceKind::serial ? open_serial
                                                              : open_pipe;
  return std::make_unique<StreamSource>(open_link(address), address);
}

std::vector<std::string> serial_ports() {
  std::vector<std::string> ports;
  for (const auto& entry : std::filesystem::directory_iterator("/dev")) {
    const std::string name = entry.path().filename();
    if (name.starts_with("ttyACM") || name.starts_with("ttyUSB")) ports.push_back(entry.path());
  }
  std::ranges::sort(ports);
  return ports;
}

}  // namespace heavyspot
