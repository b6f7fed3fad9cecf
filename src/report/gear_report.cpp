#include "report/gear_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "core/units.h"
#include "report/text_table.h"

namespace heavyspot::gear {
namespace {

std::string method_key(FactorMethod method) { return factor_method_names[static_cast<std::size_t>(method)]; }

std::string method_title(FactorMethod method, const GearPair& pair) {
  if (method == FactorMethod::agma) return pair.in_us_form ? "AGMA 2001" : "AGMA 2101";
  if (method == FactorMethod::iso_b) return "ISO 6336-1 B";
  if (method == FactorMethod::iso_c) return pair.din_grade ? "DIN 3990 C" : "ISO 6336-1 C";
  return "RBF network";
}

/// Where a pair runs beside its resonance.
struct ResonanceView {
  double ratio;
  std::string range;
  double from;  ///< m/s
  double to;
  double rpm_per_velocity;
};

ResonanceView resonance_of(const Rating& rating, const ToothMesh& mesh) {
  const double ratio = rating.velocity / mesh.resonance_velocity;
  return {ratio, speed_range_names[static_cast<std::size_t>(speed_range(ratio, mesh.load_n_mm))],
          resonance_start(mesh.load_n_mm) * mesh.resonance_velocity, resonance_end * mesh.resonance_velocity,
          rpm({2 / rating.pair.pitch_diameter(0)})};
}

std::string mesh_text(const Rating& rating, const ToothMesh& mesh) {
  const auto [ratio, range, from, to, per] = resonance_of(rating, mesh);
  return fmt::format("\nThe speed is {} times that of the teeth's resonance: {}.\n", significant(ratio),
                     range) +
         text_table({{"Resonance", fmt::format("{:.1f} to {:.1f} m/s, {:.0f} to {:.0f} rpm", from, to,
                                               from * per, to * per)},
                     {"Load", significant(mesh.load_n_mm) + " N/mm of face"},
                     {"Contact ratio", fmt::format("{:.2f} transverse, {:.2f} overlap", mesh.contact_ratio,
                                                   mesh.overlap_ratio)},
                     {"Stiffness", fmt::format("{:.2f} N/(mm um) of one pair, {:.2f} of the mesh",
                                               mesh.single_stiffness, mesh.mesh_stiffness)}},
                    2);
}

Json mesh_json(const Rating& rating, const ToothMesh& mesh) {
  const auto [ratio, range, from, to, per] = resonance_of(rating, mesh);
  return {{"resonance_ratio", ratio},
          {"range", range},
          {"resonance_m_s", {from, to}},
          {"resonance_rpm", {from * per, to * per}},
          {"load_n_mm", mesh.load_n_mm},
          {"contact_ratio", mesh.contact_ratio},
          {"overlap_ratio", mesh.overlap_ratio},
          {"single_stiffness_n_mm_um", mesh.single_stiffness},
          {"mesh_stiffness_n_mm_um", mesh.mesh_stiffness},
          {"reduced_mass_kg_mm", mesh.reduced_mass_kg_mm}};
}

Series against_speed(const Rating& rating, FactorMethod method, double top) {
  constexpr int steps = 400;
  Series series{method_title(method, rating.pair),
                {},
                method == FactorMethod::network ? Series::Style::dashed : Series::Style::line,
                static_cast<int>(method)};
  for (int i = 0; i <= steps; ++i) {
    const double velocity = top * std::pow(static_cast<double>(i) / steps, 1.5);
    const auto factor = factor_at(rating, method, velocity);
    if (!factor) break;
    series.points.push_back({velocity, *factor});
  }
  return series;
}

/// The methods that some pair has the data for.
std::vector<std::size_t> methods_used(const std::vector<Rating>& ratings) {
  std::vector<std::size_t> used;
  for (std::size_t m = 0; m < ratings.front().factors.size(); ++m) {
    const auto has_data = [&](const Rating& rating) {
      return rating.factors[m].refusal.code != code::missing_key;
    };
    if (std::ranges::any_of(ratings, has_data)) used.push_back(m);
  }
  return used;
}

std::string remarks_on(const Rating& rating, const std::vector<std::size_t>& methods) {
  std::vector<std::string> remarks;
  for (const std::size_t m : methods) {
    const auto& [method, value, refusal] = rating.factors[m];
    const bool repeats_agma = m > 0 && refusal.message == rating.factors.front().refusal.message;
    if (!value && !repeats_agma) remarks.push_back(method_key(method) + ": " + refusal.message);
  }
  for (const Warning& warning : rating.warnings) remarks.push_back(warning.message);
  return fmt::format("{}", fmt::join(remarks, "; "));
}

}  // namespace

std::string text_of(const Rating& rating) {
  std::string text =
      fmt::format("{}Pitch-line speed {} m/s", rating.pair.name.empty() ? "" : rating.pair.name + ". ",
                  significant(rating.velocity, 4));
  if (rating.pinion_speed) text += fmt::format(", pinion at {:.0f} rpm", rpm({*rating.pinion_speed}));
  if (rating.accuracy) text += fmt::format(", Av {:g} (Qv {:g})", *rating.accuracy, 17 - *rating.accuracy);
  TextRows table{{"Method", "Kv", ""}};
  for (const auto& [method, value, refusal] : rating.factors)
    table.push_back(
        {method_title(method, rating.pair), value ? fmt::format("{:.3f}", *value) : "none", refusal.message});
  return text + "\n\n" + text_table(table, 3) + (rating.mesh ? mesh_text(rating, *rating.mesh) : "");
}

Json json_of(const Rating& rating) {
  Json methods = Json::array();
  for (const auto& [method, value, refusal] : rating.factors) {
    methods.push_back(
        {{"method", method_key(method)},
         {"title", method_title(method, rating.pair)},
         {"kv", or_null(value)},
         {"refusal", value ? Json() : Json{{"code", refusal.code.name}, {"message", refusal.message}}}});
  }
  return {{"name", rating.pair.name},
          {"kv", rating.factors.size() == 1 ? or_null(rating.factors[0].value) : Json()},
          {"speed_m_s", rating.velocity},
          {"pinion_rpm", rating.pinion_speed ? Json(rpm({*rating.pinion_speed})) : Json()},
          {"accuracy", or_null(rating.accuracy)},
          {"methods", methods},
          {"mesh", rating.mesh ? mesh_json(rating, *rating.mesh) : Json()}};
}

Figure figure_of(const Rating& rating) {
  const double top =
      std::max(1.15 * rating.velocity, rating.mesh ? 1.8 * rating.mesh->resonance_velocity : 50);
  Panel panel{.x{.label = "pitch-line speed, m/s", .least = 0}, .y{.label = "Kv", .least = 1}};
  double highest = 1.05;
  for (const auto& [method, value, refusal] : rating.factors) {
    Series curve = against_speed(rating, method, top);
    for (const Point& point : curve.points) highest = std::max(highest, point.y);
    if (value) curve.label += fmt::format(": {:.3f}", *value);
    if (!curve.points.empty()) panel.series.push_back(std::move(curve));
    if (!value) continue;
    panel.series.push_back({"", {{rating.velocity, *value}}, Series::Style::dots, static_cast<int>(method)});
  }
  panel.series.push_back({"running speed",
                          {{rating.velocity, 1}, {rating.velocity, highest}},
                          Series::Style::dashed,
                          Series::grey});
  if (rating.mesh) {
    const ResonanceView view = resonance_of(rating, *rating.mesh);
    panel.series.insert(panel.series.begin(),
                        {"resonance",
                         {{view.from, 1}, {view.to, 1}, {view.to, highest}, {view.from, highest}},
                         Series::Style::outline,
                         Series::grey});
  }
  return {rating.pair.name.empty() ? "Dynamic factor against speed" : rating.pair.name, 1, {panel}};
}

std::string text_of(const std::vector<Rating>& ratings) {
  const std::vector<std::size_t> methods = methods_used(ratings);
  TextRows table{{"Gears", "m/s"}};
  for (const std::size_t m : methods) table[0].push_back(method_key(ratings.front().factors[m].method));
  std::string remarks;
  for (const Rating& rating : ratings) {
    table.push_back({rating.pair.name, fmt::format("{:.2f}", rating.velocity)});
    for (const std::size_t m : methods) {
      const std::optional<double>& value = rating.factors[m].value;
      table.back().push_back(value ? fmt::format("{:.3f}", *value) : "none");
    }
    if (const std::string words = remarks_on(rating, methods); !words.empty())
      remarks += fmt::format("{}: {}.\n", rating.pair.name, words);
  }
  return "Kv by each method:\n\n" + text_table(table) + (remarks.empty() ? "" : "\n" + remarks);
}

Json json_of(const std::vector<Rating>& ratings) {
  Json gears = Json::array();
  for (const Rating& rating : ratings) gears.push_back(json_of(rating));
  return {{"gears", std::move(gears)}};
}

CsvTable csv_of(const std::vector<Rating>& ratings) {
  const std::vector<std::size_t> methods = methods_used(ratings);
  CsvTable table{{"name", "speed_m_s"}};
  for (const std::size_t m : methods)
    table.header.push_back("kv_" + replace_all(method_key(ratings.front().factors[m].method), "-", "_"));
  table.header.insert(table.header.end(), {"resonance_ratio", "remarks"});
  for (const Rating& rating : ratings) {
    auto& row = table.rows.emplace_back(std::vector<CsvTable::Cell>{rating.pair.name, rating.velocity});
    for (const std::size_t m : methods) row.emplace_back(rating.factors[m].value.value_or(NAN));
    row.emplace_back(rating.mesh ? rating.velocity / rating.mesh->resonance_velocity : NAN);
    row.emplace_back(remarks_on(rating, methods));
  }
  return table;
}

Figure figure_of(const std::vector<Rating>& ratings) {
  constexpr std::size_t most_panels = 12;
  Figure figure{ratings.size() > most_panels ? fmt::format("The first {} pairs", most_panels)
                                             : "Dynamic factor against speed",
                2};
  for (std::size_t i = 0; i < std::min(ratings.size(), most_panels); ++i) {
    figure.panels.push_back(figure_of(ratings[i]).panels.front());
    figure.panels.back().title = ratings[i].pair.name;
  }
  return figure;
}

}  // namespace heavyspot::gear
