#include "server/live_desk.h"

#include <fmt/core.h>

#include <algorithm>

#include "acquire/sources/stream.h"
#include "app/record.h"
#include "core/text.h"
#include "formats/path_fence.h"
#include "formats/toml_json.h"
#include "report/monitor_json.h"
#include "server/live_files.h"
#include "server/routes.h"
#include "workspace/workspace.h"

namespace heavyspot {
namespace {

/// Only the keys that open the source.
Json source_keys(const Json& document) {
  Json keys = Json::object();
  for (const char* key : {"source", "rate", "inputs", "loopback"}) {
    if (document.contains(key)) keys[key] = document[key];
  }
  return keys;
}

Json channels_as_found(const ChannelMap& map) {
  Json channels = Json::array();
  for (const ChannelMap::Entry& entry : map.entries()) {
    Json& channel = channels.emplace_back(Json{{"input", entry.input + 1}});
    if (!entry.keyphase) continue;
    channel.update({{"keyphase", true},
                    {"edge", name_of(entry.keyphase->edge, edge_names)},
                    {"pulses_per_turn", entry.keyphase->pulses_per_turn}});
  }
  return channels;
}

}  // namespace

LiveDesk::LiveDesk(Path workspace) : workspace_(std::move(workspace)) { prepare_live_folder(workspace_); }

LiveSetup LiveDesk::read(const Json& document) const {
  const SourceAddress source = parse_source_address(document.at("source").get<std::string>());
  if (source.names_a_file()) static_cast<void>(path_within(workspace_, source.name));
  if (source.kind == SourceKind::serial && std::ranges::count(serial_ports(), source.name) == 0)
    throw BadInput(code::no_source,
                   fmt::format("{} is not a USB serial port that is plugged in", in_quotes(source.name)));
  return read_live_setup(TomlValue::parse(toml_from_json(document).text, setup_place()));
}

Json LiveDesk::stored() const {
  const Path path = workspace_ / live_folder / "set-ups.json";
  return std::filesystem::exists(path) ? Json::parse(read_text(path)) : Json::object();
}

void LiveDesk::store(const Json& document) const {
  Json all = stored();
  all[document.at("source").get<std::string>()] = document;
  write_file(workspace_ / live_folder / "set-ups.json", all.dump(2), Overwrite::allow);
}

LiveDesk::State LiveDesk::state() const {
  const std::scoped_lock lock(mutex_);
  return state_;
}

void LiveDesk::publish(std::shared_ptr<LiveSession> session, const Json& document, Warnings warnings) {
  const std::scoped_lock lock(mutex_);
  state_ = {std::move(session), document, state_.revision + 1, std::move(warnings)};
}

std::shared_ptr<LiveSession> LiveDesk::session() const {
  if (auto open = state().session) return open;
  throw BadInput(code::no_source, "no source is open: connect one");
}

/// The session stays, as one that has ended, until another takes its place.
void LiveDesk::release() const {
  if (const auto open = state().session) open->acquisition().release();
}

/// The source stays open if its channels have changed since they were set up, so that they can be set up
/// again.
void LiveDesk::open(const Json& document) {
  const LiveSetup setup = read(document);
  LiveSetup bare = read(source_keys(document));
  bare.inputs = setup.inputs;
  release();
  const std::shared_ptr<LiveSession> earlier = state().session;
  std::shared_ptr<LiveSession> session;
  try {
    session = std::make_shared<LiveSession>(bare);
  } catch (const Error&) {
    if (!earlier || earlier->snapshot().alarms.empty()) publish(nullptr, {});
    throw;
  }
  if (earlier) session->inherit_alarms(*earlier);
  try {
    session->set_up(setup);
    publish(session, document);
  } catch (const BadInput& error) {
    publish(
        session, source_keys(document),
        {{error.code(), fmt::format("the last set-up, with its alarms, is not in use: {}", error.what())}});
  }
}

void LiveDesk::connect(const Json& wanted) {
  const std::scoped_lock lock(changing_);
  Json document = stored().value(wanted.at("source").get<std::string>(), Json::object());
  document.update(wanted);
  open(document);
}

void LiveDesk::disconnect() {
  const std::scoped_lock lock(changing_);
  release();
  publish(nullptr, {});
}

void LiveDesk::edit(const Json& document, std::int64_t revision) {
  const std::scoped_lock lock(changing_);
  const State before = state();
  if (revision != before.revision || source_keys(document) != source_keys(before.document))
    throw BadInput(code::edit_conflict,
                   "the source or its set-up was changed on another page: look it over, and edit again");
  session()->set_up(read(document));
  publish(before.session, document);
  store(document);
}

Json LiveDesk::calibrate(std::optional<double> level_v) {
  const std::scoped_lock lock(changing_);
  static_cast<void>(session());
  Json document = state().document;
  const LiveSetup setup = read(document);
  release();
  Json result = Json::object();
  try {
    if (level_v) {
      const Path file = setup.loopback.value_or(unused_file(workspace_ / live_folder, "loopback", ".toml"));
      result = json_of(calibrate_inputs(setup, *level_v, file));
      document["loopback"] = file.lexically_relative(workspace_).string();
      store(document);
    } else {
      play_loopback_signal(setup);
    }
  } catch (const Error&) {
    open(document);
    throw;
  }
  open(document);
  return result;
}

Json LiveDesk::setup() const {
  State now = state();
  Json inputs = Json::array();
  if (now.session) {
    const Acquisition& acquisition = now.session->acquisition();
    for (const Channel& input : acquisition.inputs().channels)
      inputs.push_back({{"name", input.name}, {"unit", input.unit}});
    if (!now.document.contains("channel"))
      now.document["channel"] = channels_as_found(*acquisition.channels());
  }
  return {{"setup", now.document}, {"revision", now.revision}, {"inputs", inputs}};
}

Json LiveDesk::frame(SnapshotRequest request) const {
  State now = state();
  if (!now.session)
    return {{"state", "closed"},
            {"revision", now.revision},
            {"channels", Json::array()},
            {"alarms", Json::array()}};
  const Acquisition& acquisition = now.session->acquisition();
  append(now.warnings, acquisition.warnings());
  Json json = json_of(now.session->snapshot(request));
  json.update({{"revision", now.revision},
               {"source", now.document.at("source")},
               {"title", acquisition.title()},
               {"warnings", warnings_json(now.warnings)}});
  if (acquisition.rig() != nullptr) json["rig"] = json_of(*acquisition.rig());
  return json;
}

}  // namespace heavyspot
