#include "server/station_client.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>

namespace heavyspot {

Heard call(int port, const std::string& method, const std::string& path, const std::string& body,
           std::map<std::string, std::string> headers) {
  headers.emplace("Host", fmt::format("127.0.0.1:{}", port));
  if (!headers.contains("Transfer-Encoding")) headers.emplace("Content-Length", std::to_string(body.size()));
  std::string request = fmt::format("{} {} HTTP/1.1\r\n", method, path);
  for (const auto& [name, value] : headers) request += fmt::format("{}: {}\r\n", name, value);
  request += "\r\n" + body;

  const int line = socket(AF_INET, SOCK_STREAM, 0);
  const sockaddr_in server{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  std::string reply;
  if (connect(line, reinterpret_cast<const sockaddr*>(&server), sizeof server) == 0) {
    send(line, request.data(), request.size(), MSG_NOSIGNAL);
    std::array<char, 4096> piece{};
    for (ssize_t count = 0; (count = read(line, piece.data(), piece.size())) > 0;)
      reply.append(piece.data(), count);
  }
  close(line);
  const std::size_t end = reply.find("\r\n\r\n");
  if (end == std::string::npos) return {};
  return {std::stoi(reply.substr(reply.find(' '))), reply.substr(end + 4), reply.substr(0, end)};
}

}  // namespace heavyspot
