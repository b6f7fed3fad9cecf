// The part of the monitor that shows samples: waveform, key-phase trace and orbit.
#include <algorithm>

#include "acquire/monitor/monitor.h"
#include "signal/probe_pairs.h"

namespace heavyspot {
namespace {

constexpr std::size_t scope_turns = 4;
constexpr double untriggered_s = 0.5;
constexpr std::size_t trace_points = 600;
constexpr std::size_t orbit_points = 512;
constexpr std::size_t ellipse_points = 64;

/// Marks are settled sixteen times a second, in bursts. Showing each a fixed time after it keeps the picture
/// fluid.
std::vector<double> marks_to_show(std::span<const TurnMark> marks, double newest_s) {
  const double due_s = newest_s - 0.15 - 8 * (marks.back().time_s - marks.end()[-2].time_s);
  while (marks.size() > scope_turns + 1 && marks.back().time_s > due_s) marks = marks.first(marks.size() - 1);
  std::vector<double> times_s;
  for (const TurnMark& mark : marks.last(scope_turns + 1)) times_s.push_back(mark.time_s);
  return times_s;
}

}  // namespace

std::optional<Scope> Monitor::scope(const ViewChoice& view) const {
  const double newest_s = window_.newest_s();
  std::vector<double> marks_s;
  Excerpt excerpt(window_, newest_s - untriggered_s, newest_s);
  if (speed() && tachometer()->marks().size() > scope_turns) {
    marks_s = marks_to_show(tachometer()->marks(), newest_s);
    const double margin_s = (marks_s[1] - marks_s[0]) / 8;
    if (Excerpt turns(window_, marks_s.front() - margin_s, marks_s.back() + margin_s); turns.empty()) {
      marks_s.clear();
    } else {
      excerpt = std::move(turns);
    }
  }
  if (excerpt.empty()) return std::nullopt;

  const double zero_s = marks_s.empty() ? excerpt.first_s() : marks_s.front();
  const auto trace = [&](std::size_t channel) {
    return trace_of(excerpt.samples(channel), excerpt.first_s() - zero_s, rate_hz_, trace_points);
  };
  Scope scope{.waveform = trace(view.channel), .orbit = orbit(view, excerpt, marks_s)};
  for (const double mark_s : marks_s) scope.marks_s.push_back(mark_s - zero_s);
  if (const auto keyphase = channels_->layout().keyphase) {
    scope.keyphase = trace(*keyphase);
    scope.threshold = tachometer()->threshold();
  }
  return scope;
}

std::optional<OrbitView> Monitor::orbit(const ViewChoice& view, const Excerpt& excerpt,
                                        const std::vector<double>& marks_s) const {
  const std::size_t a = view.channel;
  const std::size_t b = view.partner ? *view.partner : usual_partner(channels_->layout(), a).value_or(a);
  const std::optional<ProbePair> pair = pair_of(channels_->layout(), a, b);
  if (!pair) return std::nullopt;
  const std::vector<Channel>& channels = channels_->layout().channels;
  const std::vector<float> first = excerpt.samples(a);
  const std::vector<float> second = excerpt.samples(b);
  std::vector<std::size_t> marks;
  marks.reserve(marks_s.size());
  for (const double mark_s : marks_s)
    marks.push_back(
        std::min<std::size_t>(std::lround((mark_s - excerpt.first_s()) * rate_hz_), first.size() - 1));
  // Whole turns, so that the mean is the centre.
  const std::size_t start = marks.empty() ? 0 : marks.front();
  const std::size_t count = (marks.empty() ? first.size() : marks.back()) - start;

  OrbitView orbit{b, channels[a].direction && channels[b].direction,
                  orbit_path(*pair, std::span(first).subspan(start, count),
                             std::span(second).subspan(start, count), orbit_points)};
  for (std::size_t k = 0; k + 1 < marks.size(); ++k)
    orbit.marks.push_back(orbit.path[(marks[k] - start) * orbit.path.size() / count]);
  if (const auto now = speed())
    orbit.first_order = first_order_orbit(*pair, vector_now(a, *now), vector_now(b, *now), ellipse_points);
  return orbit;
}

}  // namespace heavyspot
