#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace heavyspot {

class Routes;

struct ListenOptions {
  std::string address = "127.0.0.1";
  int port = 8347;  ///< 0 takes any that is free
  std::uint64_t most_upload_bytes = std::uint64_t{4} << 30U;
};

/// Serves routes to those whom the gate admits, from when it is made until it is destroyed.
class HttpServer {
 public:
  HttpServer(Routes routes, const ListenOptions& options);
  ~HttpServer();

  [[nodiscard]] int port() const;
  /// The page's address on the interface `address`, with the token if one is needed.
  [[nodiscard]] std::string url(const std::string& address) const;

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace heavyspot
