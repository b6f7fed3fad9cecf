#include <fmt/core.h>

#include "core/units.h"
#include "report/linkage_reports.h"

namespace heavyspot::linkage {
namespace {

constexpr int animation_frames = 120;
constexpr double picture_size = 560;
constexpr double picture_margin = 40;
constexpr const char* crank_colour = "#d55e00";
constexpr const char* servo_colour = "#0072b2";
constexpr const char* path_colour = "#009e73";

/// SVG elements in pixels, moved by SMIL so that the file plays with no script, even as an image.
class Stage {
 public:
  explicit Stage(const Analysis& analysis)
      : box_(analysis.envelope),
        scale_(picture_size / box_.size()),
        seconds_(std::clamp(analysis.cycle.period(), 2.0, 10.0)) {
    for (int i = 0; i <= animation_frames; ++i)
      frames_.push_back(analysis.cycle.at_time(analysis.cycle.period() * i / animation_frames));
  }

  using Place = std::function<Xy(const Instant&)>;

  [[nodiscard]] Xy size() const {
    return {scale_ * box_.x.width() + 2 * picture_margin, scale_ * box_.y.width() + 2 * picture_margin};
  }
  [[nodiscard]] std::string pixel(Xy place) const {
    return fmt::format("{:.1f},{:.1f}", picture_margin + scale_ * (place.x - box_.x.least),
                       picture_margin + scale_ * (box_.y.most - place.y));
  }
  [[nodiscard]] std::string track(const Place& place, const char* style) const {
    return fmt::format("<polyline points='{}' {}/>\n",
                       each_frame(" ", [&](const Instant& now) { return pixel(place(now)); }), style);
  }
  [[nodiscard]] std::string links(Xy pivot, const Place& elbow, const char* colour) const {
    const auto points = [&](const Instant& now) {
      return pixel(pivot) + " " + pixel(elbow(now)) + " " + pixel(now.tool.value);
    };
    return fmt::format(
        "<polyline points='{}' stroke='{}' stroke-width='7'><animate attributeName='points' "
        "{}/></polyline>\n",
        points(frames_[0]), colour, timing(points));
  }
  [[nodiscard]] std::string joint(const Place& place, char name, const char* fill) const {
    const auto spot = [&](const Instant& now) { return pixel(place(now)); };
    return fmt::format(
        "<g transform='translate({})'><circle r='6.5' fill='{}' stroke='#21262e' stroke-width='2'/>"
        "<text x='11' y='-10' fill='#21262e'>{}</text>"
        "<animateTransform attributeName='transform' type='translate' {}/></g>\n",
        spot(frames_[0]), fill, name, timing(spot));
  }

 private:
  using Words = std::function<std::string(const Instant&)>;

  [[nodiscard]] std::string each_frame(const char* separator, const Words& words) const {
    std::string all;
    for (const Instant& now : frames_) all += (all.empty() ? "" : separator) + words(now);
    return all;
  }
  [[nodiscard]] std::string timing(const Words& value) const {
    return fmt::format("dur='{:.3f}s' repeatCount='indefinite' values='{}'", seconds_,
                       each_frame(";", value));
  }

  Bounds box_;
  double scale_;
  double seconds_;
  std::vector<Instant> frames_;
};

}  // namespace

std::string animation_of(const Analysis& analysis) {
  const Stage stage(analysis);
  const Mechanism& links = analysis.cycle.mechanism();
  const Stage::Place b = [&](const Instant& now) { return links.a + now.pose.r1; };
  const Stage::Place c = [](const Instant& now) { return now.tool.value; };
  const Stage::Place d = [&](const Instant& now) { return links.e + now.pose.r4; };
  const auto ground = [&](Xy pivot, char name) {
    return fmt::format(
        "<g transform='translate({})'><path d='M0 0l-13 22h26z' fill='#b4bdc8'/>"
        "<circle r='6.5' fill='#21262e'/><text x='17' y='21' fill='#21262e'>{}</text></g>\n",
        stage.pixel(pivot), name);
  };
  const char* faint = "stroke='#b4bdc8' stroke-width='1.5'";
  return fmt::format(
             "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {0:.0f} {1:.0f}' fill='none' "
             "stroke-linecap='round' stroke-linejoin='round' font-family='sans-serif' font-size='17'>\n"
             "<title>Five-bar linkage</title>\n<rect width='{0:.0f}' height='{1:.0f}' fill='#fff'/>\n"
             "<polyline points='{2} {3}' {4} stroke-dasharray='6 6'/>\n",
             stage.size().x, stage.size().y, stage.pixel(links.a), stage.pixel(links.e), faint) +
         stage.track(b, faint) + stage.track(d, faint) +
         stage.track(c, fmt::format("stroke='{}' stroke-width='3'", path_colour).c_str()) +
         stage.links(links.e, d, servo_colour) + stage.links(links.a, b, crank_colour) +
         ground(links.a, 'A') + ground(links.e, 'E') + stage.joint(b, 'B', "#fff") +
         stage.joint(d, 'D', "#fff") + stage.joint(c, 'C', path_colour) + "</svg>\n";
}

}  // namespace heavyspot::linkage
