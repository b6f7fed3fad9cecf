#include "server/station.h"

#include <arpa/inet.h>
#include <ifaddrs.h>

#include "server/answer_routes.h"
#include "server/assets.h"
#include "server/chart_routes.h"
#include "server/gear_routes.h"
#include "server/linkage_routes.h"
#include "server/live_routes.h"
#include "server/recording_routes.h"
#include "server/routes.h"
#include "server/workspace_routes.h"

namespace heavyspot {
namespace {

Routes station_routes(Workspace& workspace, const std::vector<Command>& views) {
  Routes routes;
  add_asset_routes(routes);
  add_workspace_routes(routes, workspace);
  add_answer_routes(routes, workspace);
  linkage::add_linkage_routes(routes, workspace.root() / "linkage");
  add_gear_routes(routes, workspace);
  add_chart_routes(routes, workspace);
  add_live_routes(routes, workspace);
  add_recording_routes(routes, workspace.root(), views);
  return routes;
}

}  // namespace

Station::Station(const Path& workspace, const ListenOptions& options, const std::vector<Command>& views)
    : address_(options.address),
      workspace_(workspace),
      fence_(workspace_.root()),
      server_(station_routes(workspace_, views), options) {}

std::vector<std::string> Station::urls() const {
  ifaddrs* first = nullptr;
  if ((address_ != "0.0.0.0" && address_ != "::") || getifaddrs(&first) != 0) return {server_.url(address_)};
  std::vector<std::string> all;
  for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
    if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET) continue;
    all.push_back(server_.url(inet_ntoa(reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr)));
  }
  freeifaddrs(first);
  return all;
}

}  // namespace heavyspot
