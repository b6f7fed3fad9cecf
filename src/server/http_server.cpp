#include "server/http_server.h"

#include <civetweb.h>
#include <fmt/core.h>

#include <array>
#include <atomic>
#include <thread>

#include "core/text.h"
#include "formats/disk_room.h"
#include "server/exchange.h"
#include "server/gate.h"
#include "server/routes.h"
#include "workspace/workspace.h"

namespace heavyspot {
namespace {

/// An event stream holds a thread for as long as its page is open, so streams may take only some of them.
constexpr const char* http_threads = "48";
constexpr int most_streams = 32;

std::string with_port(const std::string& address, int port) {
  return fmt::format("{}:{}", address.find(':') == std::string::npos ? address : "[" + address + "]", port);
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

/// What a pattern's `:names` stand for, if `path` fits it.
std::optional<Request> match(const std::string& pattern, const std::string& path) {
  const auto wanted = split(pattern, '/');
  const auto given = split(path, '/');
  if (wanted.size() != given.size()) return std::nullopt;
  Request request;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (wanted[i].starts_with(':')) {
      request.values.emplace(wanted[i].substr(1), given[i]);
    } else if (wanted[i] != given[i]) {
      return std::nullopt;
    }
  }
  return request;
}

}  // namespace

class HttpServer::Listener {
 public:
  Listener(Routes routes, const ListenOptions& options)
      : routes_(std::move(routes)),
        address_(options.address),
        gate_(address_),
        most_upload_bytes_(options.most_upload_bytes) {
    const std::string listening = with_port(options.address, options.port);
    std::array<const char*, 7> settings{
        "listening_ports", listening.c_str(), "num_threads", http_threads, "tcp_nodelay", "1", nullptr};
    const mg_callbacks callbacks{.begin_request = on_request};
    context_ = mg_start(&callbacks, this, settings.data());
    if (context_ == nullptr) {
      throw BadInput(
          code::bad_value,
          fmt::format("cannot listen on {}: if a station is not already there, give another --port",
                      listening));
    }
  }
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener() {
    // The library looks for a stop only every two seconds, or when somebody connects.
    const std::jthread knocker([this, port = port()](const std::stop_token& stop) {
      for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(10)))
        mg_close_connection(mg_connect_client(address_.c_str(), port, 0, nullptr, 0));
    });
    mg_stop(context_);
  }

  [[nodiscard]] int port() const { return port_of(context_); }
  [[nodiscard]] const std::string& token() const { return gate_.token(); }

 private:
  static int port_of(const mg_context* context) {
    mg_server_port bound{};
    mg_get_server_ports(context, 1, &bound);
    return bound.port;
  }

  /// Takes every request, so the library's own serving of files is never reached.
  static int on_request(mg_connection* connection) {
    const mg_context* context = mg_get_context(connection);
    // The library's threads have stacks too small for the analyses.
    std::jthread([&] {
      auto& listener = *static_cast<Listener*>(mg_get_user_data(context));
      Exchange exchange(connection);
      try {
        listener.admit(exchange, port_of(context));
        listener.answer(exchange);
      } catch (...) {
        if (!exchange.has_answered()) exchange.send(refusal_for(std::current_exception()));
      }
    }).join();
    return 1;
  }

  void admit(Exchange& exchange, int port) const {
    const std::string cookie = fmt::format("heavyspot-{}=", port);
    std::string offered = exchange.query()["token"];
    const std::string cookies = exchange.header("Cookie");
    for (const std::string_view each : split(cookies, ';')) {
      if (offered.empty() && each.starts_with(cookie)) offered = each.substr(cookie.size());
    }
    gate_.admit({exchange.header("Host"), exchange.header("Origin"),
                 exchange.path() != "/" && exchange.header("Sec-Fetch-Site").ends_with("-site"), offered});
    if (!token().empty()) exchange.set_cookie(cookie + token());
  }

  void answer(Exchange& exchange) {
    const std::string method = exchange.method() == "HEAD" ? "GET" : exchange.method();
    for (const Route& route : routes_.all()) {
      std::optional<Request> request = match(route.pattern, exchange.path());
      if (!request || route.method != method) continue;
      request->values.merge(exchange.query());
      if (route.subscribe) return stream(route.subscribe(*request), route.period, exchange);
      if (route.is_upload) {
        request->receive = [&](NewFile& file) {
          exchange.read_body(most_upload_bytes_, [&](std::string_view piece) {
            require_room_beside(file.draft());
            file.append(piece);
          });
        };
      } else {
        exchange.read_body(most_description_bytes, [&](std::string_view piece) { request->body += piece; });
      }
      return exchange.send(route.handler(*request));
    }
    throw BadInput(code::not_found, fmt::format("the station has nothing at {}", in_quotes(exchange.path())));
  }

  void stream(const EventSource& source, std::chrono::milliseconds period, Exchange& exchange) {
    const std::shared_ptr<void> seat(nullptr, [this](void*) { --streams_; });
    if (++streams_ > most_streams) throw BadInput(code::too_large, "too many pages are open: close some");
    std::string event = source();
    exchange.begin_stream("text/event-stream");
    auto due = std::chrono::steady_clock::now();
    // An empty comment finds out whether the page is still there.
    while (exchange.write(event.empty() ? ":\n\n" : "data: " + event + "\n\n")) {
      due = std::max(due + period, std::chrono::steady_clock::now());
      std::this_thread::sleep_until(due);
      event = source();
    }
  }

  Routes routes_;
  std::string address_;
  Gate gate_;
  std::uint64_t most_upload_bytes_;
  std::atomic<int> streams_ = 0;
  mg_context* context_ = nullptr;
};

HttpServer::HttpServer(Routes routes, const ListenOptions& options)
    : listener_(std::make_unique<Listener>(std::move(routes), options)) {}

HttpServer::~HttpServer() = default;

int HttpServer::port() const { return listener_->port(); }

std::string HttpServer::url(const std::string& address) const {
  const std::string& token = listener_->token();
  return fmt::format("http://{}/{}", with_port(address, port()), token.empty() ? "" : "?token=" + token);
}

}  // namespace heavyspot
