#include "formats/linkage_keys.h"

#include <fmt/core.h>

#include "core/text.h"

namespace heavyspot::linkage {
namespace {

[[noreturn]] void fail_outside(const TomlValue& value, std::string_view least, std::string_view most) {
  value.fail(fmt::format("{} must be from {} to {}", in_quotes(value.text()), least, most));
}

NumberReader plain_number(double least, double most, double (TomlValue::*read)() const = &TomlValue::number,
                          double unit = 1) {
  return [=](const TomlValue& value) {
    const double number = (value.*read)();
    if (number < least * unit || number > most * unit)
      fail_outside(value, fmt::format("{:g}", least), fmt::format("{:g}", most));
    return number;
  };
}

auto whole(long least, long most) {
  return [=](const TomlValue& value) { return value.whole_number(least, most); };
}

NumberReader any_inertia() { return quantity(Dimension::inertia, "0 kg m2", "1e6 kg m2"); }
NumberReader any_torque() { return quantity(Dimension::torque, "0 N m", "1e7 N m"); }

Motor read_motor(const Section& keys) {
  Motor motor;
  keys.read("ratio", motor.ratio, plain_number(0.01, 1e5));
  keys.read("inertia", motor.inertia, any_inertia());
  keys.read("efficiency", motor.efficiency, plain_number(0.05, 1));
  keys.read("friction", motor.friction, any_torque());
  keys.read("viscous_friction", motor.viscous, any_torque());
  return motor;
}

}  // namespace

NumberReader quantity(Dimension dimension, const char* least, const char* most) {
  return [=](const TomlValue& value) {
    const double si = value.si(dimension);
    if (si < parse_measure(least, dimension).si() || si > parse_measure(most, dimension).si())
      fail_outside(value, least, most);
    return si;
  };
}

double link_length(const TomlValue& value) { return quantity(Dimension::length, "0.1 mm", "100 m")(value); }
double coordinate(const TomlValue& value) { return quantity(Dimension::length, "-100 m", "100 m")(value); }

Loads read_loads(const TomlValue& root) {
  Loads loads;
  const NumberReader some_mass = quantity(Dimension::mass, "1 mg", "100 t");
  const Section mass(root, "mass");
  mass.read("per_metre", loads.mass_per_length, some_mass);
  mass.read("payload", loads.payload, quantity(Dimension::mass, "0 kg", "100 t"));
  if (const auto table = root.find("mass")) {
    for (std::size_t i = 0; i < loads.links.size(); ++i) {
      const Section link(*table, fmt::format("link{}", i + 1));
      link.read("mass", loads.links[i].mass, some_mass);
      link.read("inertia", loads.links[i].inertia, quantity(Dimension::inertia, "1e-15 kg m2", "1e6 kg m2"));
      link.read("centre", loads.links[i].centre, coordinate);
    }
  }
  const Section load(root, "load");
  const NumberReader any_force = quantity(Dimension::force, "-1e7 N", "1e7 N");
  load.read("gravity", loads.gravity, quantity(Dimension::acceleration, "-10 g", "10 g"));
  load.read("force_x", loads.force.x, any_force);
  load.read("force_y", loads.force.y, any_force);
  load.read("drag", loads.drag, quantity(Dimension::force, "0 N", "1e7 N"));
  loads.crank_motor = read_motor({root, "crank_motor"});
  loads.servo_motor = read_motor({root, "servo_motor"});
  return loads;
}

AnalysisOptions read_analysis_options(const TomlValue& root) {
  AnalysisOptions options;
  Section(root, "links")
      .read("tolerance", options.length_tolerance, quantity(Dimension::length, "0 mm", "100 mm"));
  Section(root, "crank_motor").read("speed_variation", options.speed_variation, plain_number(1e-5, 0.5));
  Section(root, "servo_motor").read("cam_steps", options.cam_steps, whole(8, 100'000));
  return options;
}

DesignOptions read_design_options(const TomlValue& root) {
  DesignOptions options;
  const Section keys(root, "design");
  keys.read("mode", options.mode, word<SearchMode>(search_mode_names));
  keys.read("objective", options.aim, word<Aim>(aim_names));
  keys.read("margin", options.margin, quantity(Dimension::length, "0 mm", "100 m"));
  keys.read("double_crank", options.double_crank, &TomlValue::boolean);
  keys.read("min_transmission_angle", options.least_transmission,
            plain_number(0, 89, &TomlValue::angle, radians(1)));
  keys.read("seed", options.seed, whole(0, most_seed));
  return options;
}

LearningOptions read_learning_options(const TomlValue& root) {
  LearningOptions options;
  const Section keys(root, "learn");
  keys.read("law", options.laws, [](const TomlValue& value) {
    std::vector<Law> laws;
    for (const TomlValue& item : value.items()) laws.push_back(item.choice<Law>(law_names));
    if (laws.empty() || laws.size() > law_names.size()) value.fail("name from one to three laws");
    return laws;
  });
  keys.read("trials", options.trials, whole(1, most_trials));
  keys.read("rate", options.rate, quantity(Dimension::frequency, "1 Hz", "1 MHz"));
  keys.read("kp", options.kp, plain_number(0, 1e9));
  keys.read("kd", options.kd, plain_number(1e-9, 1e9));
  keys.read("growth", options.growth, plain_number(0, 100));
  keys.read("start", options.starts_from_model, [](const TomlValue& value) {
    return value.index_in({"zero", "model"}) == 1;
  });
  keys.read("filter", options.cutoff_hz, [](const TomlValue& value) {
    return lower(value.text()) == "none" ? 0 : quantity(Dimension::frequency, "0.001 Hz", "1 MHz")(value);
  });
  keys.read("servo_only", options.servo_only, &TomlValue::boolean);
  keys.read("encoder_counts", options.encoder_step,
            [](const TomlValue& value) { return two_pi / value.whole_number(64, 1L << 40); });
  keys.read("mass_error", options.mass_error, plain_number(-0.9, 2));
  keys.read("disturbance", options.disturbance, any_torque());
  keys.read("table_steps", options.table_steps, whole(36, 100'000));
  return options;
}

}  // namespace heavyspot::linkage
