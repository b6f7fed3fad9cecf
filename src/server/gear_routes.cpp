#include "server/gear_routes.h"

#include <mutex>

#include "app/rate_gears.h"
#include "core/text.h"
#include "report/gear_report.h"
#include "report/page_views.h"
#include "server/routes.h"
#include "workspace/workspace.h"

namespace heavyspot {
namespace {

Json gear_keys_view() {
  Json keys = Json::array();
  for (const gear::GearKey& key : gear::gear_keys()) {
    keys.push_back({{"key", key.name}, {"group", key.group}, {"hint", key.help}, {"example", key.example}});
    if (!key.choices.empty()) keys.back()["choices"] = key.choices;
  }
  return keys;
}

/// An error in one value is sent with its key.
Response gear_rating_reply(const Json& typed) {
  gear::GearValues values;
  for (const auto& item : typed.items()) values[gear::gear_key(item.key())] = {item.value(), item.key()};
  try {
    const gear::Rating rating = gear::rate(gear::pair_from(values));
    Json view = json_of(rating);
    view.update({{"figure", figure_view(figure_of(rating))}, {"warnings", warnings_json(rating.warnings)}});
    return view;
  } catch (const Error& error) {
    const std::string message = error.what();
    const std::string key = message.substr(0, message.find(": "));
    if (!values.contains(key)) throw;
    return refusal_of(error, {{"at", Json::array({key})}, {"message", message.substr(key.size() + 2)}});
  }
}

}  // namespace

void add_gear_routes(Routes& routes, Workspace& workspace) {
  routes.get("/api/gear/keys", [](const Request&) { return gear_keys_view(); });
  routes.post("/api/gear/kv", [](const Request& request) { return gear_rating_reply(request.json()); });
  routes.upload("/api/gear/table", [&workspace,
                                    one_at_a_time = std::make_shared<std::mutex>()](const Request& request) {
    const std::scoped_lock lock(*one_at_a_time);
    NewFile never_kept(workspace.root() / "gears", Overwrite::allow);
    request.receive(never_kept);
    try {
      const auto ratings = gear::rate_table(never_kept.draft(), {}, {});
      return Response(Json{{"text", text_of(ratings)}, {"csv", to_csv(csv_of(ratings))}});
    } catch (const Error& error) {
      return refusal_of(
          error, {{"message", replace_all(error.what(), never_kept.draft().string(), request.at("name"))}});
    }
  });
  routes.get("/api/gear/networks", [](const Request&) {
    const gear::NetworkComparison comparison = gear::compare_networks(1);
    return Json{{"text", text_of(comparison)}, {"figure", figure_view(figure_of(comparison))}};
  });
}

}  // namespace heavyspot
