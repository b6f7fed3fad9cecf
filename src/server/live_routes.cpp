#include "server/live_routes.h"

#include <fmt/chrono.h>

#include <fstream>
#include <thread>

#include "app/record.h"
#include "core/text.h"
#include "formats/path_fence.h"
#include "formats/rotor_options.h"
#include "formats/toml_json.h"
#include "server/live_desk.h"
#include "server/live_files.h"
#include "server/routes.h"
#include "workspace/workspace.h"

namespace heavyspot {
namespace {

/// A recording is read by its content, so its ending is only for people.
std::string ending_to_keep(const Path& name) {
  const std::string ending = extension_of(name);
  const std::vector<std::string> known{".wav", ".flac", ".uff", ".unv", ".tdms", ".lvm", ".mat", ".xlsx"};
  return std::ranges::count(known, ending) > 0 ? ending : ".csv";
}

using DeskPtr = std::shared_ptr<LiveDesk>;

constexpr std::chrono::milliseconds frame_period{33};
constexpr std::chrono::milliseconds status_period{200};
/// Spectra and run-up plots change more slowly than the waveform.
constexpr unsigned frames_a_plot = 10;

SnapshotRequest view_asked(const Request& request) {
  const auto number = [&](const std::string& name, double otherwise) {
    return request.values.contains(name) ? parse_number(request.at(name)) : otherwise;
  };
  SnapshotRequest asked{.view{.top_hz = number("top_hz", 500), .phase_shift_deg = number("shift_deg", 0)},
                        .scope = request.values.contains("channel"),
                        .plots = request.values.contains("top_hz")};
  if (asked.scope) asked.view.channel = request.id("channel");
  if (request.values.contains("partner")) asked.view.partner = request.id("partner");
  return asked;
}

/// An error in a set-up is answered with its key's place in the document, in place of a line number.
Response edit_setup(LiveDesk& desk, const Json& body) {
  try {
    desk.edit(body.at("setup"), body.at("revision"));
    return desk.setup();
  } catch (const Error& error) {
    const std::string_view message = error.what();
    const std::string lead = desk.setup_place().string() + ':';
    if (!message.starts_with(lead)) throw;
    const auto places = toml_from_json(body.at("setup")).places;
    const std::size_t line = std::strtoul(error.what() + lead.size(), nullptr, 10);
    return refusal_of(error, {{"message", message.substr(message.find(": ", lead.size() - 1) + 2)},
                              {"at", line > 0 ? places.at(line - 1) : Json::array()}});
  }
}

void add_source_routes(Routes& routes, const DeskPtr& desk, const Path& root) {
  routes.get("/api/live/sources", [root](const Request&) {
    Json sources = json_of(find_devices());
    sources.update(live_files(root));
    return sources;
  });
  routes.post("/api/live/connect", [desk](const Request& request) {
    desk->connect(request.json());
    return desk->frame({});
  });
  routes.post("/api/live/disconnect", [desk](const Request&) {
    desk->disconnect();
    return Response();
  });
  routes.get("/api/live/setup", [desk](const Request&) { return desk->setup(); });
  routes.put("/api/live/setup", [desk](const Request& request) { return edit_setup(*desk, request.json()); });
  routes.post("/api/live/calibrate", [desk](const Request& request) {
    const Json body = request.json();
    if (!body.contains("level")) return desk->calibrate(std::nullopt);
    return desk->calibrate(parse_positive(body.at("level").get<std::string>(), Dimension::voltage));
  });
}

void add_monitor_routes(Routes& routes, const DeskPtr& desk) {
  routes.get("/api/live", [desk](const Request& request) { return desk->frame(view_asked(request)); });
  routes.get("/api/live/next", [desk](const Request&) {
    std::this_thread::sleep_for(status_period);
    return desk->frame({});
  });
  routes.events("/api/live/events", frame_period, [desk](const Request& request) {
    return [desk, asked = view_asked(request), count = 0U]() mutable {
      SnapshotRequest now = asked;
      now.plots = asked.plots && count++ % frames_a_plot == 0;
      return desk->frame(now).dump(-1, ' ', false, Json::error_handler_t::replace);
    };
  });
  routes.post("/api/live/acknowledge", [desk](const Request&) {
    desk->session()->acknowledge_alarms();
    return Response();
  });
  for (const auto& [name, action] :
       {std::pair{"clear", &Monitor::clear_plots}, std::pair{"slow-roll", &Monitor::capture_slow_roll},
        std::pair{"no-slow-roll", &Monitor::forget_slow_roll}}) {
    routes.post(std::string("/api/live/") + name, [desk, action = action](const Request&) {
      desk->session()->tell_monitor(action);
      return Response();
    });
  }
}

Response work_rig(LiveSession& session, const Json& body) {
  RigControls* rig = session.acquisition().rig();
  if (rig == nullptr) throw BadInput(code::no_source, "the source is not the virtual rig");
  if (body.contains("weights")) {
    std::optional<WeightAngles> sense;
    if (body.contains("weight_angles"))
      sense =
          static_cast<WeightAngles>(choose(body.at("weight_angles").get<std::string>(), weight_angle_names));
    rig->fit(body.at("weights").get<std::vector<std::string>>(), sense);
  }
  if (body.contains("speed"))
    rig->go_to({parse_running_speed(body.at("speed").get<std::string>())}, body.value("seconds", 2.0));
  return {};
}

void add_recording_routes(Routes& routes, const DeskPtr& desk, Workspace& workspace) {
  const Path loose = workspace.root() / live_folder / "recordings";
  routes.post("/api/live/record", [desk, loose, &workspace](const Request& request) {
    const Json body = request.json();
    const Path folder = body.contains("job") ? workspace.job_folder(body.at("job")) : loose;
    RecordRequest wanted{unused_file(
        folder, body.value("name", fmt::format("{:%F %H%M%S}", fmt::localtime(std::time(nullptr)))), ".wav")};
    if (body.contains("duration")) wanted.seconds = parse_duration(body.at("duration").get<std::string>());
    desk->session()->acquisition().start_recording(wanted);
    return Json{{"file", wanted.path.filename().string()}};
  });
  routes.post("/api/live/stop", [desk](const Request&) {
    desk->session()->acquisition().stop_recording();
    return desk->frame({});
  });
  routes.upload("/api/live/recordings", [loose, &workspace](const Request& request) {
    const Path path =
        unused_file(loose, Path(request.at("name")).stem().string(), ending_to_keep(request.at("name")));
    NewFile file(path, Overwrite::refuse);
    request.receive(file);
    file.finish();
    return Json{{"source", "replay:" + path.lexically_relative(workspace.root()).string()}};
  });
  routes.get("/api/live/recordings", [loose](const Request& request) {
    const Path path = path_within(loose, request.at("name"));
    require_readable(path);
    Response response("", "application/octet-stream");
    response.body = std::make_shared<std::ifstream>(path, std::ios::binary);
    return response;
  });
}

}  // namespace

void add_live_routes(Routes& routes, Workspace& workspace) {
  const auto desk = std::make_shared<LiveDesk>(workspace.root());
  add_source_routes(routes, desk, workspace.root());
  add_monitor_routes(routes, desk);
  add_recording_routes(routes, desk, workspace);
  routes.post("/api/live/rig",
              [desk](const Request& request) { return work_rig(*desk->session(), request.json()); });
}

}  // namespace heavyspot
