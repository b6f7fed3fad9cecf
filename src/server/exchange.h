#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

struct mg_connection;

namespace heavyspot {

struct Response;

/// One HTTP request and its response. The connection closes after it, so the unread body of a refused request
/// cannot be taken for another request.
class Exchange {
 public:
  explicit Exchange(mg_connection* connection) : connection_(connection) {}

  [[nodiscard]] std::string method() const;
  [[nodiscard]] std::string path() const;
  [[nodiscard]] std::map<std::string, std::string> query() const;
  /// Empty if absent.
  [[nodiscard]] std::string header(const char* name) const;
  /// Hands the body to `take` in large pieces.
  void read_body(std::uint64_t most_bytes, const std::function<void(std::string_view)>& take) const;

  void set_cookie(const std::string& cookie);
  void send(const Response& response);
  /// Begins a response that ends when the connection does.
  void begin_stream(std::string_view type);
  /// False once the caller has gone, or the server is stopping.
  bool write(std::string_view bytes);

  [[nodiscard]] bool has_answered() const { return has_answered_; }

 private:
  void write_head(int status, std::string_view type);

  mg_connection* connection_;
  std::string headers_;
  bool has_answered_ = false;
};

}  // namespace heavyspot
