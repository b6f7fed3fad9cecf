#include "server/exchange.h"

#include <civetweb.h>
#include <fmt/core.h>

#include <istream>

#include "core/text.h"
#include "server/routes.h"

namespace heavyspot {
namespace {

constexpr std::size_t piece_bytes = 1U << 18U;

constexpr std::string_view standing_headers =
    "Connection: close\r\n"
    "Cache-Control: no-store\r\n"
    "Content-Security-Policy: default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'\r\n"
    "X-Content-Type-Options: nosniff\r\n"
    "Referrer-Policy: same-origin\r\n";

std::string url_decoded(std::string_view text) {
  std::string decoded(text.size() + 1, '\0');
  decoded.resize(mg_url_decode(text.data(), text.size(), decoded.data(), decoded.size(), 1));
  return decoded;
}

std::string text_or_empty(const char* text) { return text != nullptr ? text : ""; }

}  // namespace

std::string Exchange::method() const { return mg_get_request_info(connection_)->request_method; }

std::string Exchange::path() const { return text_or_empty(mg_get_request_info(connection_)->local_uri); }

std::string Exchange::header(const char* name) const {
  return text_or_empty(mg_get_header(connection_, name));
}

std::map<std::string, std::string> Exchange::query() const {
  const std::string text = text_or_empty(mg_get_request_info(connection_)->query_string);
  std::map<std::string, std::string> values;
  for (const std::string_view pair : split(text, '&')) {
    const std::size_t equals = pair.find('=');
    if (equals != std::string_view::npos)
      values.emplace(pair.substr(0, equals), url_decoded(pair.substr(equals + 1)));
  }
  return values;
}

void Exchange::read_body(std::uint64_t most_bytes, const std::function<void(std::string_view)>& take) const {
  const auto require_within_cap = [&](std::uint64_t size) {
    if (size <= most_bytes) return;
    throw BadInput(
        code::too_large,
        fmt::format("the station takes at most {} MB at a time: send a shorter file", most_bytes >> 20U));
  };
  const std::uint64_t stated = std::max(mg_get_request_info(connection_)->content_length, 0LL);
  require_within_cap(stated);
  std::string piece(piece_bytes, '\0');
  std::uint64_t total = 0;
  int count = 0;
  while ((count = mg_read(connection_, piece.data(), piece.size())) > 0) {
    require_within_cap(total += count);  // A body sent in chunks states no size.
    take(std::string_view(piece).substr(0, count));
  }
  if (count < 0 || total < stated) throw BadInput(code::bad_file, "the upload broke off: send it again");
}

void Exchange::set_cookie(const std::string& cookie) {
  headers_ += fmt::format("Set-Cookie: {}; Path=/; HttpOnly; SameSite=Strict\r\n", cookie);
}

bool Exchange::write(std::string_view bytes) {
  return mg_write(connection_, bytes.data(), bytes.size()) == std::ssize(bytes);
}

void Exchange::write_head(int status, std::string_view type) {
  has_answered_ = true;
  write(fmt::format("HTTP/1.1 {} {}\r\nContent-Type: {}\r\n{}{}\r\n", status,
                    mg_get_response_code_text(connection_, status), type, standing_headers, headers_));
}

void Exchange::begin_stream(std::string_view type) { write_head(200, type); }

void Exchange::send(const Response& response) {
  std::istream& body = *response.body;
  std::size_t left = std::max<std::streamoff>(body.seekg(0, std::ios::end).tellg(), 0);
  headers_ += fmt::format("Content-Length: {}\r\n", left);
  write_head(response.status, response.type);
  if (method() == "HEAD") return;
  body.seekg(0);
  for (std::string piece; left > 0; left -= piece.size()) {
    piece.resize(std::min(left, piece_bytes));
    if (!body.read(piece.data(), piece.size()) || !write(piece)) return;
  }
}

}  // namespace heavyspot
