#include "server/http_server.h"

#include <fmt/core.h>
#include <httplib.h>

#include <atomic>
#include <thread>

#include "core/text.h"
#include "server/gate.h"
#include "server/routes.h"
#include "workspace/workspace.h"

namespace heavyspot {
namespace {

/// An event stream holds a thread for as long as its page is open, so streams may take only some of them.
constexpr std::size_t http_threads = 48;
constexpr int most_streams = 32;
constexpr std::size_t piece_bytes = 1U << 20U;

const httplib::Headers safety_headers{
    {"Content-Security-Policy",
     "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cache-Control", "no-store"}};

/// Bodies go through a provider, as the library would otherwise compress them, slowly.
void send(const Response& response, httplib::Response& out) {
  out.status = response.status;
  const std::shared_ptr<std::istream>& in = response.body;
  const std::size_t size = in->seekg(0, std::ios::end).tellg();
  if (size == 0) return;
  out.set_content_provider(size, response.type, [in](std::size_t from, std::size_t count, auto& sink) {
    std::string piece(std::min(count, piece_bytes), '\0');
    return in->seekg(from).read(piece.data(), piece.size()) && sink.write(piece.data(), piece.size());
  });
}

Response refusal_for(const std::exception_ptr& thrown) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    return refusal_of(error);
  } catch (const Json::exception& error) {
    return refusal_of(BadInput(code::bad_value, fmt::format("the request is malformed: {}", error.what())));
  } catch (const std::filesystem::filesystem_error& error) {
    return refusal_of(BadInput(code::bad_file, error.what()));
  } catch (const std::exception& error) {
    Response response =
        refusal_of(BadInput(Code{"internal"}, fmt::format("the station failed: {}", error.what())));
    response.status = 500;
    return response;
  }
}

/// What `pattern` and the query name, if `in` is for that pattern.
std::optional<Request> match(const std::string& pattern, const httplib::Request& in) {
  const auto wanted = split(pattern, '/');
  const auto given = split(in.path, '/');
  if (wanted.size() != given.size()) return std::nullopt;
  Request request;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (wanted[i].starts_with(':')) {
      request.values.emplace(wanted[i].substr(1), given[i]);
    } else if (wanted[i] != given[i]) {
      return std::nullopt;
    }
  }
  request.values.insert(in.params.begin(), in.params.end());
  return request;
}

/// Hands the body to `take` in large pieces.
void read_body(const httplib::Request& in, const httplib::ContentReader& reader, std::uint64_t most_bytes,
               const std::function<void(std::string_view)>& take) {
  const auto size = in.get_header_value<std::uint64_t>("Content-Length");
  if (size > most_bytes) {
    throw BadInput(
        code::too_large,
        fmt::format("the station takes at most {} MB at a time: shorten the recording", most_bytes >> 20U));
  }
  if (size == 0) return;
  std::string piece;
  const bool is_whole = reader([&](const char* bytes, std::size_t count) {
    if (piece.append(bytes, count).size() >= piece_bytes) take(std::exchange(piece, {}));
    return true;
  });
  if (!is_whole) throw BadInput(code::bad_file, "the upload broke off: send it again");
  take(piece);
}

}  // namespace

class HttpServer::Listener {
 public:
  Listener(Routes routes, const ListenOptions& options)
      : routes_(std::move(routes)), gate_(options.address), most_upload_bytes_(options.most_upload_bytes) {
    configure();
    port_ = options.port == 0                                     ? server_.bind_to_any_port(options.address)
            : server_.bind_to_port(options.address, options.port) ? options.port
                                                                  : -1;
    if (port_ < 0) {
      throw BadInput(
          code::bad_value,
          fmt::format("cannot listen on {} port {}: if a station is not already there, give another --port",
                      options.address, options.port));
    }
    thread_ = std::jthread([this] { server_.listen_after_bind(); });
    while (!server_.is_running()) std::this_thread::yield();
  }
  ~Listener() { server_.stop(); }

  [[nodiscard]] int port() const { return port_; }
  [[nodiscard]] const std::string& token() const { return gate_.token(); }

 private:
  void configure() {
    server_.new_task_queue = [] { return new httplib::ThreadPool(http_threads); };
    // Not the library's SO_REUSEPORT, with which a second program could share the port.
    server_.set_socket_options([](int socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    // On a connection kept alive, the unread body of a refused request would be taken for the next request.
    server_.set_keep_alive_max_count(1);
    server_.set_keep_alive_timeout(1);
    server_.set_tcp_nodelay(true);
    server_.set_default_headers(safety_headers);
    server_.set_exception_handler(
        [](const auto&, auto& out, const std::exception_ptr& thrown) { send(refusal_for(thrown), out); });
    server_.set_pre_routing_handler([this](const httplib::Request& in, httplib::Response& out) {
      admit(in, out);
      if (in.method == "POST" || in.method == "PUT") return httplib::Server::HandlerResponse::Unhandled;
      answer(in, out, nullptr);
      return httplib::Server::HandlerResponse::Handled;
    });
    const auto with_body = [this](const httplib::Request& in, httplib::Response& out,
                                  const httplib::ContentReader& reader) { answer(in, out, &reader); };
    server_.Post("[^]*", with_body).Put("[^]*", with_body);
  }

  void admit(const httplib::Request& in, httplib::Response& out) const {
    const std::string cookie = fmt::format("heavyspot-{}=", port_);
    std::string offered = in.get_param_value("token");
    const std::string cookies = in.get_header_value("Cookie");
    for (const std::string_view each : split(cookies, ';')) {
      if (offered.empty() && each.starts_with(cookie)) offered = each.substr(cookie.size());
    }
    gate_.admit({in.get_header_value("Host"), in.get_header_value("Origin"),
                 in.path != "/" && in.get_header_value("Sec-Fetch-Site").ends_with("-site"), offered});
    if (!token().empty())
      out.set_header("Set-Cookie", cookie + token() + "; Path=/; HttpOnly; SameSite=Strict");
    // The size of these is known only once they have been read.
    if (in.has_header("Transfer-Encoding") || in.has_header("Content-Encoding") ||
        in.is_multipart_form_data())
      throw BadInput(code::bad_value, "send the body as it is, with its Content-Length");
  }

  void answer(const httplib::Request& in, httplib::Response& out, const httplib::ContentReader* reader) {
    for (const Route& route : routes_.all()) {
      if (route.method != (in.method == "HEAD" ? "GET" : in.method)) continue;
      std::optional<Request> request = match(route.pattern, in);
      if (!request) continue;
      if (route.subscribe) return stream(route.subscribe(*request), route.period, out);
      if (route.is_upload) {
        request->receive = [&](NewFile& file) {
          read_body(in, *reader, most_upload_bytes_, [&](std::string_view piece) { file.append(piece); });
        };
      } else if (reader != nullptr) {
        read_body(in, *reader, most_description_bytes,
                  [&](std::string_view piece) { request->body += piece; });
      }
      return send(route.handler(*request), out);
    }
    throw BadInput(code::not_found, fmt::format("the station has nothing at {}", in_quotes(in.path)));
  }

  void stream(const EventSource& source, std::chrono::milliseconds period, httplib::Response& out) {
    const std::shared_ptr<void> seat(nullptr, [this](void*) { --streams_; });
    if (++streams_ > most_streams) throw BadInput(code::too_large, "too many pages are open: close some");
    const auto next = [source, period, seat, due = std::chrono::steady_clock::now()](
                          std::size_t, httplib::DataSink& sink) mutable {
      std::this_thread::sleep_until(due);
      due = std::max(due + period, std::chrono::steady_clock::now());
      std::string event;
      try {
        event = source();
      } catch (const std::exception&) {
        return false;  // The page connects again, and is then told why.
      }
      // An empty comment finds out whether the page is still there.
      event = event.empty() ? ":\n\n" : "data: " + event + "\n\n";
      return sink.write(event.data(), event.size());
    };
    out.set_chunked_content_provider("text/event-stream", next);
  }

  Routes routes_;
  Gate gate_;
  std::uint64_t most_upload_bytes_;
  std::atomic<int> streams_ = 0;
  int port_ = 0;
  httplib::Server server_;
  std::jthread thread_;
};

HttpServer::HttpServer(Routes routes, const ListenOptions& options)
    : listener_(std::make_unique<Listener>(std::move(routes), options)) {}

HttpServer::~HttpServer() = default;

int HttpServer::port() const { return listener_->port(); }

std::string HttpServer::url(const std::string& address) const {
  const std::string& token = listener_->token();
  return fmt::format("http://{}:{}/{}",
                     address.find(':') == std::string::npos ? address : "[" + address + "]", port(),
                     token.empty() ? "" : "?token=" + token);
}

}  // namespace heavyspot
