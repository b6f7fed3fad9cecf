#include "core/conventions.h"
#include "linkage/words.h"
#include "report/linkage_reports.h"
#include "report/text_table.h"

namespace heavyspot::linkage {
namespace {

std::string tool_error_words(std::optional<double> error) {
  if (!error) return "a jam";
  if (*error >= 1e-3) return in_mm(*error, 2);
  return *error < 1e-9 ? "under 0.001 um" : significant(*error * 1e6, 2) + " um";
}

std::string sizes_text(const Analysis& analysis) {
  const Mechanism& links = analysis.cycle.mechanism();
  const auto length = [](double metres) { return fmt::format("{:.3f} mm", metres * 1e3); };
  const CrankTrace& other = analysis.cycle.branches()[1];
  const FittedPath& outline = analysis.task.outline;
  std::string text = fmt::format("The path can be traced, with the crank turning {} at {:g} rpm.\n",
                                 analysis.cycle.speed() > 0 ? "counter-clockwise" : "clockwise",
                                 rpm({analysis.task.crank_speed}));
  if (!outline.points.empty()) {
    text += fmt::format("It is smoothed to within {} of its {} points.\n",
                        tool_error_words(outline.worst_miss), outline.points.size());
  }
  text += "\n" + text_table({{"l1", "crank", length(links.l1)},
                             {"l2", "its coupler", length(links.l2)},
                             {"l3", "servo's coupler", length(links.sizes.l3)},
                             {"l4", "servo arm", length(links.sizes.l4)},
                             {"l5", "frame", length(links.sizes.l5)}},
                            2);
  text += fmt::format("\nThe crank pivots at {} and the servo at {}, with its elbow to the {}.\n",
                      in_mm(links.a), in_mm(links.e), links.sizes.elbow > 0 ? "left" : "right");
  text += fmt::format("The tool's top speed is {:.2f} times its lowest. ",
                      analysis.cycle.branches()[0].unevenness());
  return text + (other.is_traceable() ? fmt::format("With branch = \"{}\" it would be {:.2f} times.\n",
                                                    name_of(other.branch, branch_names), other.unevenness())
                                      : "The other branch cannot trace the path.\n");
}

std::string motion_text(const Analysis& analysis) {
  const auto row = [](const char* name, const char* unit, const Spread& spread, double scale, bool has_rms) {
    return std::vector<std::string>{name, unit, significant(scale * spread.range.least),
                                    significant(scale * spread.range.most),
                                    has_rms ? significant(scale * spread.rms) : ""};
  };
  return text_table(
      {{"Over a turn", "", "Least", "Most", "rms"},
       row("Servo angle", "deg", analysis.servo_angle, degrees(1), false),
       row("Servo speed", "rad/s", analysis.servo_speed, 1, true),
       row("Servo acceleration", "rad/s2", analysis.servo_acceleration, 1, true),
       row("Tool speed", "mm/s", analysis.tool_speed, 1e3, true),
       row("Transmission angle, links 2 and 3", "deg", analysis.transmission_at_c, degrees(1), false),
       row("Transmission angle, links 3 and 4", "deg", analysis.transmission_at_d, degrees(1), false)},
      2);
}

std::string motors_text(const Analysis& analysis) {
  const auto row = [](const char* name, const Motor& motor, const MotorDuty& duty) {
    return std::vector<std::string>{name,
                                    fmt::format("{:g}:1", motor.ratio),
                                    significant(duty.torque.range.peak()) + " N m",
                                    significant(duty.torque.rms) + " N m",
                                    significant(rpm({duty.speed.range.peak()})) + " rpm",
                                    significant(duty.power.range.peak()) + " W",
                                    significant(duty.link_torque.range.peak()) + " N m"};
  };
  const Loads& loads = analysis.task.loads;
  return text_table(
             {{"Motor", "Gear", "Peak torque", "rms torque", "Top speed", "Peak power", "Peak at link"},
              row("Crank", loads.crank_motor, analysis.crank_motor),
              row("Servo", loads.servo_motor, analysis.servo_motor)}) +
         fmt::format(
             "\nThat is for links of {} kg in all, a payload of {:g} kg and gravity of {:g} m/s2.\n"
             "An inertia of {} kg m2 at the crank's motor holds its speed within {:g} % under a steady "
             "torque.\n",
             significant(analysis.dynamics.link_mass()), loads.payload, loads.gravity,
             significant(analysis.flywheel), 100 * analysis.options.speed_variation);
}

std::string accuracy_text(const Analysis& analysis) {
  const Cycle& cycle = analysis.cycle;
  const LengthSensitivity& lengths = analysis.sensitivity;
  const auto pose_words = [](const SingularPose& pose) {
    return fmt::format("{} (crank at {})", in_mm(pose.tool), show_angle(degrees(pose.crank_angle)));
  };
  TextRows rows{{"Error in"}, {"moves the tool by up to"}};
  for (std::size_t i = 0; i < lengths.per_length.size(); ++i) {
    rows[0].push_back(fmt::format("l{}", i + 1));
    rows[1].push_back(fmt::format("{:.2f}x", lengths.per_length[i]));
  }
  return fmt::format(
      "The joints sweep {} by {}; the tool's workspace is {} m2. The double-crank margin is {:.1f} mm.\n"
      "Links 1 and 2 are stretched at {} and folded at {}.\n"
      "There, no motor can make up for an error in l1 or l2.\n\n{}\n"
      "With every length to ±{:g} mm the tool is out by at most {}, or {} by root sum of squares.\n"
      "A cam of {} steps adds {} if joined by lines, {} by cubics, and {} by quintics.\n",
      in_mm(analysis.envelope.x.width(), 3), in_mm(analysis.envelope.y.width(), 3),
      significant(analysis.workspace.area), std::round(cycle.mechanism().full_turn_margin() * 1e4) / 10 + 0.0,
      pose_words(analysis.stretched), pose_words(analysis.folded), text_table(rows),
      analysis.options.length_tolerance * 1e3, in_mm(lengths.worst_case, 2),
      in_mm(lengths.root_sum_square, 2), analysis.cam.steps(), tool_error_words(analysis.cam.linear_error),
      tool_error_words(analysis.cam.cubic_error), tool_error_words(analysis.cam.quintic_error));
}

std::string title_text(const Task& task) { return task.title.empty() ? "" : task.title + "\n\n"; }

std::string body_text(const Analysis& analysis) {
  return sizes_text(analysis) + "\n" + motion_text(analysis) + "\n" + motors_text(analysis) + "\n" +
         accuracy_text(analysis);
}

}  // namespace

AimWords words_for(Aim aim) {
  static constexpr std::array<AimWords, 4> words{{{"rms servo acceleration", "rad/s2"},
                                                  {"peak servo acceleration", "rad/s2"},
                                                  {"rms servo torque", "N m"},
                                                  {"peak servo power", "W"}}};
  return words.at(static_cast<std::size_t>(aim));
}

std::string text_of(const Analysis& analysis) { return title_text(analysis.task) + body_text(analysis); }

std::string text_of(const Design& found) {
  const auto [aim, unit] = words_for(found.options.aim);
  std::string text =
      title_text(found.analysis.task) +
      fmt::format(
          "The least {} found is {} {}, from {} designs{} on {} points, with a margin of {:.1f} mm.\n", aim,
          significant(found.cost, 4), unit, found.search.evaluations,
          found.options.mode == SearchMode::paper ? " bred by the paper's genetic algorithm" : "",
          found.search.points, found.search.margin * 1e3);
  std::vector<std::string> limited;
  for (const std::size_t which : found.search.at_limit) limited.emplace_back(SizeRanges::names[which]);
  if (!limited.empty()) text += fmt::format("A wider range for {} may do better.\n", list_of(limited, "or"));
  return text + "\n" + body_text(found.analysis);
}

}  // namespace heavyspot::linkage
