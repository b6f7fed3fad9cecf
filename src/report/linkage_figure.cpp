#include <fmt/core.h>

#include "core/units.h"
#include "report/linkage_reports.h"

namespace heavyspot::linkage {
namespace {

using Style = Series::Style;

std::vector<Point> drawn(const std::vector<Xy>& places) {
  std::vector<Point> points;
  points.reserve(places.size());
  for (const Xy place : places) points.push_back({place.x * 1e3, place.y * 1e3});
  return points;
}

std::vector<Point> traced_path(const Task& task) {
  std::vector<Xy> places;
  for (int i = 0; i <= 360; ++i) places.push_back(task.outline.path.at(radians(i)).value);
  return drawn(places);
}

Panel layout_panel(const Analysis& analysis) {
  const Mechanism& links = analysis.cycle.mechanism();
  const Instant now = analysis.cycle.at(0);
  const auto joints = drawn({links.a, links.a + now.pose.r1, now.tool.value, links.e + now.pose.r4, links.e});
  const std::size_t lobe =
      cross(links.e - links.a, analysis.task.outline.path.bounds().middle() - links.a) > 0 ? 0 : 1;
  Panel panel{Panel::Kind::to_scale, "The linkage, with the crank at 0°", {"x (mm)"}, {"y (mm)"}};
  panel.series = {{"Workspace", drawn(analysis.workspace.lobes[lobe]), Style::outline, Series::grey},
                  {"Path", traced_path(analysis.task), Style::line, 2},
                  {"Crank side", {joints.begin(), joints.begin() + 3}, Style::line, 1},
                  {"Servo side", {joints.begin() + 2, joints.end()}, Style::line, 0},
                  {"", joints, Style::dots, Series::grey}};
  for (std::size_t i = 0; i < joints.size(); ++i)
    panel.marks.push_back({joints[i], std::string(1, "ABCDE"[i])});
  return panel;
}

Panel path_panel(const Analysis& analysis) {
  std::vector<Xy> ticks;
  for (int angle = 0; angle < 360; angle += 15) ticks.push_back(analysis.cycle.at(radians(angle)).tool.value);
  const std::vector<Xy>& given = analysis.task.outline.points;
  std::vector<Xy> shown;
  for (std::size_t i = 0; i < given.size(); i += given.size() / 200 + 1) shown.push_back(given[i]);
  const auto poses = drawn({analysis.stretched.tool, analysis.folded.tool});
  Panel panel{Panel::Kind::to_scale, "Path", {"x (mm)"}, {"y (mm)"}};
  if (!shown.empty()) panel.series.push_back({"Points given", drawn(shown), Style::rings, Series::grey});
  panel.series.push_back({"", traced_path(analysis.task), Style::line, 2});
  panel.series.push_back({"Every 15° of crank", drawn(ticks), Style::dots, 2});
  panel.series.push_back({"Singular poses", poses, Style::dots, 1});
  panel.marks = {{poses[0], "stretched", 1}, {poses[1], "folded", 1}};
  return panel;
}

struct TurnCurve {
  const char* label;
  std::function<double(const Instant&)> value;
  int colour = 0;
};

Panel turn_panel(const Cycle& cycle, const char* title, Axis y, const std::vector<TurnCurve>& curves) {
  Panel panel{.title = title, .x = {"Crank angle (°)", 0, 360, false, 90}, .y = std::move(y)};
  for (const TurnCurve& curve : curves) {
    Series& series = panel.series.emplace_back(Series{curve.label, {}, Style::line, curve.colour});
    for (int step = 0; step <= 720; ++step)
      series.points.push_back({step / 2.0, curve.value(cycle.at(radians(step / 2.0)))});
  }
  return panel;
}

}  // namespace

Figure figure_of(const Analysis& analysis) {
  const Cycle& cycle = analysis.cycle;
  const auto to_link_3 = [](Xy Pose::*link) {
    return [link](const Instant& now) { return degrees(transmission_angle(now.pose.r3, now.pose.*link)); };
  };
  const auto torque = [&](double Joints::*joint) {
    return [&, joint](const Instant& now) { return analysis.torque(now).*joint; };
  };
  return {analysis.task.title.empty() ? "Five-bar linkage" : analysis.task.title,
          2,
          {layout_panel(analysis), path_panel(analysis),
           turn_panel(cycle, "Cam", {"Servo angle (°)"},
                      {{"", [](const Instant& now) { return degrees(now.cam.value); }}}),
           turn_panel(cycle, "Servo speed", {"rad/s"},
                      {{"", [](const Instant& now) { return now.joints.first.servo; }}}),
           turn_panel(cycle, "Servo acceleration", {"rad/s²"},
                      {{"", [](const Instant& now) { return now.joints.second.servo; }}}),
           turn_panel(cycle, "Tool speed", {"mm/s", 0, 1.15e3 * analysis.tool_speed.range.most},
                      {{"", [&](const Instant& now) { return 1e3 * analysis.tool_speed_at(now); }, 2}}),
           turn_panel(cycle, "Transmission angles", {"Angle (°)", 0, 90, false, 15},
                      {{"Links 2 and 3", to_link_3(&Pose::r2), 1}, {"Links 3 and 4", to_link_3(&Pose::r4)}}),
           turn_panel(cycle, "Torque at the links", {"N m"},
                      {{"Crank", torque(&Joints::crank), 1}, {"Servo", torque(&Joints::servo)}})}};
}

Figure figure_of(const Design& found) {
  const auto [aim, unit] = words_for(found.options.aim);
  Series best;
  for (std::size_t i = 0; i < found.search.history.size(); ++i) {
    if (const auto cost = found.search.history[i]) best.points.push_back({i + 1.0, *cost});
  }
  Figure figure = figure_of(found.analysis);
  figure.panels.insert(
      figure.panels.begin() + 1,
      {.title = fmt::format("The search: {}", aim), .x = {"Generation", 0}, .y = {unit}, .series = {best}});
  return figure;
}

}  // namespace heavyspot::linkage
