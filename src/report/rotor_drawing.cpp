#include <algorithm>
#include <map>

#include "core/text.h"
#include "report/rotor_reports.h"
#include "report/rotor_terms.h"

namespace heavyspot {
namespace {

/// A side view to scale, in millimetres. Symbols are sized by the shaft's length.
class RotorDrawing {
 public:
  explicit RotorDrawing(const RotorLayout& layout) : rotor_(layout.rotor), symbol_(rotor_.length() / 45) {
    for (const ShaftSection& section : rotor_.sections) draw_section(section);
    for (const Disc& disc : rotor_.discs) draw_disc(disc);
    for (const Support& support : rotor_.supports) draw_support(support);
    for (const Marker& plane : layout.planes) draw_plane(plane);
    draw_sensors(layout.sensors);
  }

  [[nodiscard]] Panel panel() const { return panel_; }

 private:
  enum Ink { shaft = Series::grey, disc_ink, bearing_ink, plane_ink, sensor_ink, seal_ink };

  /// Only the first of each label goes in the legend.
  void add(std::string label, std::vector<Point> points, Series::Style style, int colour) {
    for (Point& point : points) point = {point.x * 1e3, point.y * 1e3};
    if (std::ranges::count(panel_.series, label, &Series::label) > 0) label.clear();
    panel_.series.push_back({std::move(label), std::move(points), style, colour});
  }
  void add_box(std::string label, double centre, double width, double bottom, double top, int colour) {
    const double left = centre - width / 2;
    add(std::move(label), {{left, bottom}, {left + width, bottom}, {left + width, top}, {left, top}},
        Series::Style::outline, colour);
  }
  void name(Point at, std::string text, int colour) {
    panel_.marks.push_back({{at.x * 1e3, at.y * 1e3}, std::move(text), colour});
  }

  void draw_section(const ShaftSection& section) {
    const auto wall = [&](double outer_side, const Taper& inner, double inner_side) {
      add("",
          {{section.start, outer_side * section.diameter.left},
           {section.end(), outer_side * section.diameter.right},
           {section.end(), inner_side * inner.right},
           {section.start, inner_side * inner.left}},
          Series::Style::outline, shaft);
    };
    if (section.bore.at(0.5) == 0) {
      wall(0.5, section.diameter, -0.5);
    } else {
      for (const double side : {0.5, -0.5}) wall(side, section.bore, side);
    }
    tallest_ = std::max({tallest_, section.diameter.left / 2, section.diameter.right / 2});
  }

  /// As the plain cylinder with the same polar inertia.
  void draw_disc(const Disc& disc) {
    const double least = outer_diameter(rotor_, disc.position) / 2 + symbol_ / 2;
    const double radius =
        disc.mass > 0 ? std::max(std::sqrt(2 * disc.polar_inertia / disc.mass), least) : least;
    add_box("disc", disc.position, symbol_, -radius, radius, disc_ink);
    name({disc.position, radius}, significant(disc.mass) + " kg", disc_ink);
    tallest_ = std::max(tallest_, radius);
  }

  void draw_support(const Support& support) {
    if (support.carries) return;
    const double at = support.position;
    const double surface = outer_diameter(rotor_, at) / 2;
    if (support.kind == Support::Kind::seal) {
      for (const double side : {1, -1})
        add_box("seal", at, symbol_ / 2, side * surface, side * (surface + symbol_ / 2), seal_ink);
      return;
    }
    double foot = -surface - 1.4 * symbol_;
    add("bearing", {{at, -surface}, {at + 0.8 * symbol_, foot}, {at - 0.8 * symbol_, foot}},
        Series::Style::outline, bearing_ink);
    std::string text = support.name;
    for (auto below = support.on; below; below = rotor_.supports[mount_of(rotor_, *below)].on) {
      add_box("", at, 2.4 * symbol_, foot - symbol_, foot, bearing_ink);
      foot -= symbol_;
      text += fmt::format(" on {} kg", significant(rotor_.pedestals[*below].mass.mean()));
    }
    name({at, std::min(foot, -tallest_) - 1.5 * symbol_}, text, bearing_ink);
  }

  void draw_plane(const Marker& plane) {
    const double bottom = -tallest_ - 5.5 * symbol_;
    add("plane", {{plane.position, bottom}, {plane.position, tallest_ + symbol_}}, Series::Style::dashed,
        plane_ink);
    name({plane.position, bottom}, plane.name, plane_ink);
  }

  void draw_sensors(const std::vector<Marker>& sensors) {
    std::map<double, std::string> names;
    for (const Marker& sensor : sensors) {
      std::string& here = names[sensor.position];
      here += (here.empty() ? "" : ", ") + sensor.name;
    }
    const double top = tallest_ + 4.5 * symbol_;
    for (const auto& [position, text] : names) {
      add("sensor", {{position, top}, {position, tallest_ + 1.5 * symbol_}}, Series::Style::arrows,
          sensor_ink);
      name({position, top}, text, sensor_ink);
    }
  }

  const Rotor& rotor_;
  double symbol_;
  double tallest_ = 0;
  Panel panel_{.kind = Panel::Kind::to_scale, .x = {"Position (mm)"}, .y = {"Radius (mm)"}};
};

}  // namespace

Figure figure_of(const RotorLayout& layout) {
  const double mass = mass_properties(layout.rotor).mass;
  return {
      fmt::format("{}: {} kg", layout.rotor.title, significant(mass, 4)), 1, {RotorDrawing(layout).panel()}};
}

}  // namespace heavyspot
