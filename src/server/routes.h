#pragma once

#include <chrono>
#include <functional>
#include <iosfwd>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/errors.h"
#include "formats/files.h"
#include "formats/json.h"

// To add routes, write `void add_x_routes(Routes&, Workspace&)` and call it in station.cpp:
//
//   routes.post("/api/things/:id", [state](const Request& request) {
//     return Json{{"size", state->resize(request.id(), request.json().at("size"))}};
//   });
//   routes.events("/api/things/events", 50ms, [state](const Request&) {
//     return [state] { return state->snapshot().dump(); };
//   });
//
// Handlers run on many threads, and only for requests that the gate let in. What they capture lives until the
// server has stopped. An Error that they throw is sent as {"error": {"code", "message"}}. A file name from a
// request goes through `path_within`.
namespace heavyspot {

struct Request {
  std::map<std::string, std::string> values;  ///< The pattern's `:names`, and the query's
  std::string body;                           ///< Empty on an upload route
  /// On an upload route, streams the body into a file.
  std::function<void(NewFile&)> receive;

  [[nodiscard]] const std::string& at(const std::string& name) const;
  [[nodiscard]] std::int64_t id(const std::string& name = "id") const;
  [[nodiscard]] Json json() const;
};

struct Response {
  Response(const Json& json = Json::object());
  Response(std::string bytes, std::string media_type);
  /// Sends a file that was made for this response, and removes it.
  [[nodiscard]] static Response of_temporary_file(const Path& path, std::string media_type);

  std::shared_ptr<std::istream> body;
  std::string type;
  int status = 200;
};

/// The answer to a request that failed. `more` adds keys to the error.
[[nodiscard]] Response refusal_of(const Error& error, const Json& more = Json::object());

[[nodiscard]] Json warnings_json(const Warnings& warnings);

using Handler = std::function<Response(const Request&)>;
/// Gives the next event as JSON on one line, or "" if there is nothing new. Each page has its own, on its own
/// thread, so a slow page is asked less often and holds up nothing else.
using EventSource = std::function<std::string()>;

struct Route {
  std::string method;
  std::string pattern;
  Handler handler;
  bool is_upload = false;
  std::function<EventSource(const Request&)> subscribe;
  std::chrono::milliseconds period{};
};

class Routes {
 public:
  void get(std::string pattern, Handler handler) { add({"GET", std::move(pattern), std::move(handler)}); }
  void post(std::string pattern, Handler handler) { add({"POST", std::move(pattern), std::move(handler)}); }
  void put(std::string pattern, Handler handler) { add({"PUT", std::move(pattern), std::move(handler)}); }
  /// A POST whose body is a file, too large to hold in memory.
  void upload(std::string pattern, Handler handler) {
    add({"POST", std::move(pattern), std::move(handler), true});
  }
  /// Server-sent events. `subscribe` makes a page's source, which is asked once a `period`.
  void events(std::string pattern, std::chrono::milliseconds period,
              std::function<EventSource(const Request&)> subscribe) {
    add({"GET", std::move(pattern), {}, false, std::move(subscribe), period});
  }

  [[nodiscard]] const std::vector<Route>& all() const { return routes_; }

 private:
  void add(Route route) { routes_.push_back(std::move(route)); }

  std::vector<Route> routes_;
};

}  // namespace heavyspot
