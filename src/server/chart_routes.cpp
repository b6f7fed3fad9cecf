#include "server/chart_routes.h"

#include <fmt/core.h>

#include <fstream>
#include <utility>

#include "app/design_charts.h"
#include "core/text.h"
#include "core/units.h"
#include "formats/path_fence.h"
#include "report/page_views.h"
#include "server/routes.h"
#include "workspace/archive.h"
#include "workspace/chart_shelf.h"
#include "workspace/job_folder.h"

namespace heavyspot {
namespace {

/// Keeps the last fit, which a page then asks for values and exports.
class ChartDesk {
 public:
  using Work = std::function<Response(const chart::FittedChart&)>;

  explicit ChartDesk(const Path& workspace) : shelf(workspace) {}

  Response with_fit(Id id, const Work& work) {
    const std::scoped_lock lock(mutex_);
    const Json wanted{id, shelf.document(id)};
    if (wanted != fitted_) last_ = in_page_words(id, [&] { return chart::fit_file(shelf.file_of(id)); });
    fitted_ = wanted;
    return work(last_);
  }

  /// Somebody at the page knows nothing of its folder, or of flags.
  template <class Action>
  auto in_page_words(Id id, const Action& action) const -> decltype(action()) {
    try {
      return action();
    } catch (const Error& error) {
      const Path file = shelf.file_of(id);
      std::string message = replace_all(error.what(), file.string() + ": ", "");
      message = replace_all(replace_all(message, (file.parent_path() / "files/").string(), ""),
                            "with --curves", "under Table");
      if (error.exit_status() == 3) throw CannotAnswer(error.code(), message);
      throw BadInput(error.code(), message);
    }
  }

  ChartShelf shelf;

 private:
  std::mutex mutex_;
  Json fitted_;
  chart::FittedChart last_;
};

Json traced_view(const chart::Traced& traced) {
  const auto pixels_json = [](const auto& pixels) {
    Json all = Json::array();
    for (const chart::Pixel& pixel : pixels) all.push_back({pixel.x(), pixel.y()});
    return all;
  };
  Json curves = Json::array();
  for (const auto& pixels : traced.curves) curves.push_back(pixels_json(pixels));
  return {{"curves", curves}, {"frame", pixels_json(traced.frame)}, {"skew_deg", degrees(traced.skew)}};
}

Json fitted_view(const chart::FittedChart& fitted) {
  Json view = json_of(fitted);
  view.update({{"text", text_of(fitted)},
               {"domain", domain_words(fitted.fit.model)},
               {"figure", figure_view(figure_of(fitted))},
               {"warnings", warnings_json(fitted.warnings)}});
  return view;
}

void add_shelf_routes(Routes& routes, const std::shared_ptr<ChartDesk>& desk) {
  routes.get("/api/charts", [desk](const Request&) { return desk->shelf.contents(); });
  routes.post("/api/charts", [desk](const Request& request) {
    return Json{{"id", desk->shelf.add(request.json())}};
  });
  routes.get("/api/charts/:id", [desk](const Request& request) {
    const Json document = desk->shelf.document(request.id());
    return Json{{"revision", document.at("revision")}, {"document", document}};
  });
  routes.put("/api/charts/:id", [desk](const Request& request) {
    const Json asked = request.json();
    return Json{{"revision", desk->shelf.save(request.id(), asked.at("revision"), asked.at("document"))}};
  });
  routes.events("/api/charts/:id/events", std::chrono::milliseconds(500), [desk](const Request& request) {
    return [desk, id = request.id(), last = std::string()]() mutable {
      const std::string now = Json{{"revision", desk->shelf.document(id).at("revision")}}.dump();
      return std::exchange(last, now) == now ? "" : now;
    };
  });
  routes.upload("/api/charts/:id/files", [desk](const Request& request) {
    const Path folder = desk->shelf.file_of(request.id()).parent_path();
    const Path path = place_for_upload(folder, request.at("name"));
    NewFile file(path, Overwrite::refuse);
    request.receive(file);
    file.finish();
    return Json{{"name", path.lexically_relative(folder).string()}};
  });
  routes.get("/api/charts/:id/picture", [desk](const Request& request) {
    Response response("", "image/png");
    const Path path = path_within(desk->shelf.file_of(request.id()).parent_path(), request.at("name"));
    require_readable(path);
    response.body = std::make_shared<std::ifstream>(path, std::ios::binary);
    return response;
  });
}

}  // namespace

void add_chart_routes(Routes& routes, Workspace& workspace) {
  const auto desk = std::make_shared<ChartDesk>(workspace.root());
  add_shelf_routes(routes, desk);
  routes.get("/api/charts/:id/trace", [desk](const Request& request) {
    return traced_view(desk->in_page_words(
        request.id(), [&] { return chart::trace_file(desk->shelf.file_of(request.id())); }));
  });
  routes.get("/api/charts/:id/fit",
             [desk](const Request& request) { return desk->with_fit(request.id(), fitted_view); });
  routes.get("/api/charts/:id/value", [desk](const Request& request) {
    return desk->with_fit(request.id(), [&](const chart::FittedChart& fitted) {
      return json_of(chart::evaluate_typed(fitted.fit.model, {request.at("at")}));
    });
  });
  routes.get("/api/charts/:id/export/:ending", [desk, &workspace](const Request& request) {
    return desk->with_fit(request.id(), [&](const chart::FittedChart& fitted) -> Response {
      const std::string& ending = request.at("ending");
      if (ending == "csv") return {to_csv(csv_of(fitted)), "text/csv"};
      const std::string name = fmt::format("chart-{}", request.id());
      const Path path = path_within(workspace.root(), name + "." + ending);
      if (ending == "zip") {
        pack_archive(desk->shelf.file_of(request.id()).parent_path(), name, path);
      } else {
        chart::export_model(fitted.fit.model, path, Overwrite::refuse);
      }
      return Response::of_temporary_file(path, "application/octet-stream");
    });
  });
}

}  // namespace heavyspot
