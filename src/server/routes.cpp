#include "server/routes.h"

#include <fmt/core.h>

#include <fstream>
#include <sstream>

#include "core/units.h"
#include "formats/path_fence.h"
#include "server/gate.h"
#include "workspace/workspace.h"

namespace heavyspot {
namespace {

constexpr int deepest_json = 32;

int http_status_of(const Error& error) {
  if (error.code() == code::forbidden || error.code() == code::outside_workspace) return 403;
  if (error.code() == code::not_found) return 404;
  if (error.code() == code::edit_conflict) return 409;
  if (error.code() == code::too_large) return 413;
  return error.exit_status() == 3 ? 422 : 400;
}

}  // namespace

const std::string& Request::at(const std::string& name) const {
  const auto found = values.find(name);
  if (found == values.end()) throw BadInput(code::missing_key, fmt::format("the request gives no {}", name));
  return found->second;
}

std::int64_t Request::id(const std::string& name) const {
  return parse_whole_number(at(name), 0, std::int64_t{1} << 50U);
}

Json Request::json() const {
  return Json::parse(body, [](int depth, Json::parse_event_t, Json&) {
    if (depth > deepest_json) throw BadInput(code::too_large, "the request is nested too deeply");
    return true;
  });
}

Response::Response(const Json& json)
    : Response(json.dump(-1, ' ', false, Json::error_handler_t::replace), "application/json") {}

Response::Response(std::string bytes, std::string media_type)
    : body(std::make_shared<std::istringstream>(std::move(bytes))), type(std::move(media_type)) {}

Response Response::of_temporary_file(const Path& path, std::string media_type) {
  Response response("", std::move(media_type));
  response.body = std::make_shared<std::ifstream>(path, std::ios::binary);
  std::filesystem::remove(path);  // It stays readable while it is open.
  return response;
}

Response refusal_of(const Error& error, const Json& more) {
  Json described{{"code", error.code().name}, {"message", error.what()}};
  described.update(more);
  Response response(Json{{"error", described}});
  response.status = http_status_of(error);
  return response;
}

Json warnings_json(const Warnings& warnings) {
  Json all = Json::array();
  for (const auto& [code, message] : warnings) all.push_back({{"code", code.name}, {"message", message}});
  return all;
}

}  // namespace heavyspot
