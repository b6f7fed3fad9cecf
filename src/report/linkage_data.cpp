#include "core/conventions.h"
#include "report/linkage_reports.h"

namespace heavyspot::linkage {
namespace {

Json range_json(const Interval& range, double scale) {
  return {{"min", scale * range.least}, {"max", scale * range.most}};
}

Json spread_json(const Spread& spread, double scale = 1) {
  Json json = range_json(spread.range, scale);
  json["mean"] = scale * spread.mean;
  json["rms"] = scale * spread.rms;
  return json;
}

Json point_json(Xy point) { return {point.x * 1e3, point.y * 1e3}; }

Json pose_json(const SingularPose& pose) {
  return {{"crank_deg", wrap_degrees(degrees(pose.crank_angle))}, {"tool_mm", point_json(pose.tool)}};
}

Json duty_json(const MotorDuty& duty) {
  return {{"torque_Nm", spread_json(duty.torque)},
          {"speed_rpm", spread_json(duty.speed, rpm({1}))},
          {"power_W", spread_json(duty.power)},
          {"link_torque_Nm", spread_json(duty.link_torque)}};
}

Json by_link(const std::array<double, 5>& values, double scale) {
  Json json;
  for (std::size_t i = 0; i < values.size(); ++i) json["l" + std::to_string(i + 1)] = scale * values[i];
  return json;
}

Json micrometres_json(std::optional<double> length) { return length ? Json(*length * 1e6) : Json(); }

}  // namespace

Json json_of(const Analysis& analysis) {
  const Mechanism& links = analysis.cycle.mechanism();
  const auto& [used, other] = analysis.cycle.branches();
  const FittedPath& outline = analysis.task.outline;
  Json json;
  json["lengths_mm"] = by_link({links.l1, links.l2, links.sizes.l3, links.sizes.l4, links.sizes.l5}, 1e3);
  json["crank_pivot_mm"] = point_json(links.a);
  json["servo_pivot_mm"] = point_json(links.e);
  json["frame_angle_deg"] = degrees(links.sizes.frame_angle);
  json["elbow"] = links.sizes.elbow > 0 ? "left" : "right";
  json["branch"] = name_of(used.branch, branch_names);
  json["path"] = {{"points", outline.points.size()}, {"worst_miss_mm", outline.worst_miss * 1e3}};
  json["servo_angle_deg"] = range_json(analysis.servo_angle.range, degrees(1));
  json["servo_speed_rad_s"] = spread_json(analysis.servo_speed);
  json["servo_acceleration_rad_s2"] = spread_json(analysis.servo_acceleration);
  json["tool_speed_mm_s"] = spread_json(analysis.tool_speed, 1e3);
  json["other_branch_tool_speed_mm_s"] =
      other.is_traceable() ? range_json(other.pace, 1e3 * analysis.task.crank_speed) : Json();
  json["transmission_deg"] = {{"links_2_3", range_json(analysis.transmission_at_c.range, degrees(1))},
                              {"links_3_4", range_json(analysis.transmission_at_d.range, degrees(1))}};
  json["double_crank_margin_mm"] = links.full_turn_margin() * 1e3;
  json["singular_poses"] = {{"stretched", pose_json(analysis.stretched)},
                            {"folded", pose_json(analysis.folded)}};
  json["workspace_m2"] = analysis.workspace.area;
  json["envelope_mm"] = {{"x", range_json(analysis.envelope.x, 1e3)},
                         {"y", range_json(analysis.envelope.y, 1e3)}};
  json["sensitivity"] = {{"mm_per_mm", by_link(analysis.sensitivity.per_length, 1)},
                         {"worst_case_mm", analysis.sensitivity.worst_case * 1e3},
                         {"root_sum_square_mm", analysis.sensitivity.root_sum_square * 1e3}};
  json["crank_motor"] = duty_json(analysis.crank_motor);
  json["servo_motor"] = duty_json(analysis.servo_motor);
  json["flywheel_kg_m2"] = analysis.flywheel;
  json["cam"] = {{"steps", analysis.cam.steps()},
                 {"linear_error_um", micrometres_json(analysis.cam.linear_error)},
                 {"cubic_error_um", micrometres_json(analysis.cam.cubic_error)},
                 {"quintic_error_um", micrometres_json(analysis.cam.quintic_error)}};
  return json;
}

Json json_of(const Design& found) {
  Json json = json_of(found.analysis);
  Json limited = Json::array();
  for (const std::size_t which : found.search.at_limit) limited.push_back(SizeRanges::names[which]);
  json["design"] = {{"mode", name_of(found.options.mode, search_mode_names)},
                    {"objective", name_of(found.options.aim, aim_names)},
                    {"value", found.cost},
                    {"value_at_points", found.search.cost},
                    {"unit", words_for(found.options.aim).unit},
                    {"points", found.search.points},
                    {"evaluations", found.search.evaluations},
                    {"margin_mm", found.search.margin * 1e3},
                    {"at_limit", limited}};
  return json;
}

CsvTable csv_of(const Analysis& analysis) {
  CsvTable table{{"time_s", "crank_deg", "x_mm", "y_mm", "tool_speed_mm_s", "servo_deg", "servo_speed_rad_s",
                  "servo_acceleration_rad_s2", "crank_torque_Nm", "servo_torque_Nm"}};
  for (int step = 0; step <= 360; ++step) {
    const double time = analysis.cycle.period() * step / 360;
    const Instant now = analysis.cycle.at_time(time);
    const Joints torque = analysis.torque(now);
    table.rows.push_back({time, degrees(now.joints.value.crank) + 0.0, now.tool.value.x * 1e3,
                          now.tool.value.y * 1e3, analysis.tool_speed_at(now) * 1e3, degrees(now.cam.value),
                          now.joints.first.servo, now.joints.second.servo, torque.crank, torque.servo});
  }
  return table;
}

CsvTable csv_of(const Design& found) { return csv_of(found.analysis); }

CsvTable csv_of(const CamTable& cam) {
  CsvTable table{{"crank_deg", "servo_deg", "slope", "curvature_per_deg"}};
  for (const Jet<double>& row : cam.rows)
    table.rows.push_back(
        {360.0 * table.rows.size() / cam.steps(), degrees(row.value), row.first, row.second / degrees(1)});
  return table;
}

}  // namespace heavyspot::linkage
