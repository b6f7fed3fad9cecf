#include "views/shaft_path.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "signal/tracking/steady_vector.h"
#include "views/levels.h"

namespace heavyspot::views {
namespace {

constexpr Code directions_assumed{"directions-assumed"};
constexpr Code rest_unknown{"rest-unknown"};

Ellipse ellipse_of(const Subject& subject, const ProbePair& pair, Span span, Speed speed) {
  std::vector<std::size_t> turns = subject.steady->turns;
  // A speed that is only passed through has another vector on the way back.
  if (!subject.steady->is_held) {
    std::erase_if(turns, [&](std::size_t i) {
      return subject.track->turns[i].time_s < span.from_s || subject.track->turns[i].time_s > span.to_s;
    });
  }
  const auto vector = [&](std::size_t c) {
    return mean_vector(*subject.track, turns, c).first * subject.signals[c].factor(speed.si / two_pi);
  };
  const Phasor a = vector(0);
  const Phasor b = vector(1);
  const Phasor at_mark = pair.place(a.real(), b.real());
  const Phasor quarter_back = Phasor(0, 1) * pair.place(a.imag(), b.imag());
  return {(at_mark + quarter_back) / 2.0, (at_mark - quarter_back) / 2.0, first_order_orbit(pair, a, b, 72)};
}

/// Marks about `step_s` apart, as the orbit averages out over whole turns. A shaft lifts before its first
/// counted turn, so the quarter of a standstill that is farthest from any turn is a slice of its own.
std::vector<double> whole_turn_ends(const Subject& subject, double step_s) {
  const std::vector<TurnMark>& marks = subject.track->marks.turns;
  std::vector<double> ends_s{marks.front().time_s / 4};
  for (std::size_t m = 0; m < marks.size(); ++m) {
    const bool is_at_break = !marks[m].follows_on || m + 1 == marks.size() || !marks[m + 1].follows_on;
    if (m == 0 || is_at_break || marks[m].time_s >= ends_s.back() + step_s) ends_s.push_back(marks[m].time_s);
  }
  if (const double after_s = subject.duration_s() - ends_s.back(); after_s > 0)
    ends_s.push_back(ends_s.back() + 0.75 * after_s);
  return ends_s;
}

/// A slice with no turns may also be what is left of one at an end of the record, or a loss of the key-phase.
bool is_standstill(const Track& track, const Slice& slice) {
  const auto distance_s = [&](const Turn& turn) { return std::abs(turn.time_s - slice.span.middle_s()); };
  const Turn& nearest = *std::ranges::min_element(track.turns, {}, distance_s);
  return distance_s(nearest) * nearest.speed.si > 1.5 * two_pi &&
         nearest.speed.si < 0.2 * std::ranges::max_element(track.turns, {}, &Turn::speed)->speed.si;
}

/// What a 1X that changes adds to the mean of whole turns: ∫ Re(X e^{iθ}) dθ is Im X at the ends.
double leak_of_first_order(const Subject& subject, const Slice& slice, Speed speed, std::size_t c) {
  const std::vector<Turn>& turns = subject.track->turns;
  const auto at = [&](double time_s) {
    const auto turn = std::ranges::lower_bound(turns, time_s - pi / speed.si, {}, &Turn::time_s);
    return std::min(turn, turns.end() - 1)->channels[c].first.imag();
  };
  return subject.signals[c].gain() * (at(slice.span.to_s) - at(slice.span.from_s)) /
         std::max(two_pi, speed.si * (slice.span.to_s - slice.span.from_s));
}

void require_gap_probes(const Subject& subject, const CentrelineOptions& options) {
  for (const Signal& signal : subject.signals) {
    const bool is_dynamic =
        signal.is(Dimension::velocity) || signal.is(Dimension::acceleration) || signal.is(Dimension::force);
    if (is_dynamic || signal.calibration.highpass_hz > 0) {
      throw CannotAnswer(
          code::missing_unit,
          fmt::format("{} is {}, which does not show where the shaft is: record proximity probes "
                      "with their steady gap voltage",
                      in_quotes(signal.name), is_dynamic ? "in " + signal.unit : "AC-coupled"));
    }
    if (options.clearance && !signal.is(Dimension::length)) {
      throw BadInput(code::missing_unit,
                     fmt::format("a clearance needs {} as a length: give --sensitivity \"7.87 V/mm\" or "
                                 "--recorded-unit",
                                 in_quotes(signal.name)));
    }
  }
}

/// The standstill farthest from running or else the slowest place, with a warning if that is no slow roll.
void take_rest_from_record(const Subject& subject, Centreline& view) {
  const auto slowest = std::ranges::min_element(view.places, {}, [&](const Centreline::Place& place) {
    return std::pair(place.speed.value_or(Speed()).si,
                     -std::abs(place.time_s - view.places[view.running].time_s));
  });
  view.origin = slowest - view.places.begin();
  const Phasor rest = slowest->at;
  for (Centreline::Place& place : view.places) place.at -= rest;
  if (subject.track &&
      slowest->speed.value_or(Speed()).si < 0.1 * view.places[view.running].speed.value_or(Speed()).si)
    return;
  const std::string remedy = "give what the probes read at rest with --rest, or record from standstill";
  if (view.radial_clearance)
    throw CannotAnswer(rest_unknown,
                       "the record does not show where the shaft rests in its bearing: " + remedy);
  view.warnings.push_back(
      {rest_unknown,
       fmt::format("places count from that at {:.2f} s, when the shaft may not have been at rest: {}",
                   slowest->time_s, remedy)});
}

}  // namespace

Probes probes_of(Subject& subject, const std::optional<Probes>& given) {
  const Signal& a = subject.signals[0];
  const Signal& b = subject.signals[1];
  if (a.unit != b.unit || a.derivatives() != b.derivatives()) {
    throw BadInput(code::bad_value,
                   fmt::format("{} and {} are not in one unit: choose two like sensors with --channel",
                               in_quotes(a.name), in_quotes(b.name)));
  }
  const std::vector<Channel>& channels = subject.source->layout().channels;
  const auto first = channels[a.index].direction;
  const auto second = channels[b.index].direction;
  const Probes probes =
      given.value_or(first && second ? Probes{{*first, *second}} : Probes{.are_assumed = true});
  if (!probes.pair.spans_the_plane()) {
    throw BadInput(
        code::bad_value,
        fmt::format("{} and {} point within 20° of one line: choose two that are nearer a right angle",
                    in_quotes(a.name), in_quotes(b.name)));
  }
  if (probes.are_assumed) {
    subject.warnings.push_back(
        {directions_assumed,
         fmt::format(
             "the shaft is taken to pass {} a quarter of a turn after {}; if it is before, forwards is "
             "backwards. Say where they are with --mounted and --rotation, or --angles",
             in_quotes(b.name), in_quotes(a.name))});
  }
  return probes;
}

Orbit orbit_of(const Subject& subject, const Probes& probes, std::size_t turns) {
  constexpr std::size_t points_a_turn = 96;
  constexpr std::size_t most_points = 20000;
  const Span span = close_up(subject, turns);
  const Grid grid = subject.track ? Grid(subject.track->marks, points_a_turn) : Grid(subject);
  Excerpt excerpt = excerpt_of(grid, span, subject);
  for (std::size_t c = 0; c < 2; ++c) {
    const double gain = subject.signals[c].gain();
    for (float& value : excerpt.signals[c]) value *= gain;
  }
  const std::size_t points = subject.track ? excerpt.size() : most_points;
  Orbit orbit{.speed = subject.track ? subject.speed_over(span) : subject.given_speed,
              .path = orbit_path(probes.pair, excerpt.signals[0], excerpt.signals[1], points)};
  const std::size_t group = (excerpt.size() - 1) / points + 1;
  for (std::size_t k = 0; k < orbit.path.size(); ++k) {
    orbit.times_s.push_back(grid.time_of(excerpt.first + static_cast<Grid::Index>(k * group + group / 2)));
    orbit.farthest = std::max(orbit.farthest, std::abs(orbit.path[k]));
    if (subject.track && (excerpt.first + k) % points_a_turn == 0) orbit.marks.push_back(k);
  }
  if (subject.track) orbit.first_order = ellipse_of(subject, probes.pair, span, orbit.speed.value());
  return orbit;
}

Centreline centreline_of(const Subject& subject, const Probes& probes, const CentrelineOptions& options) {
  require_gap_probes(subject, options);
  const double step_s = std::max(subject.duration_s() / 400, subject.track ? 0.1 : 0.5);
  const std::vector<double> ends_s = subject.track ? whole_turn_ends(subject, step_s) : std::vector<double>();
  const std::size_t most_frames = subject.track ? subject.frames() : std::ceil(step_s * subject.rate_hz());
  std::array<double, 2> rest = options.rest.value_or(std::array<double, 2>{});
  for (std::size_t c = 0; c < 2; ++c) rest[c] *= subject.signals[c].gain();
  const std::vector<Slice> slices = slices_of(subject, most_frames, ends_s);
  Centreline view;
  for (const Slice& slice : slices) {
    const std::optional<Speed> speed = subject.speed_over(slice.span);
    const bool is_cut_by_gap = slice.follows_gap || (&slice != &slices.back() && (&slice)[1].follows_gap);
    const bool is_short = 2 * (slice.span.to_s - slice.span.from_s) < step_s && slices.size() > 1;
    if (speed ? is_cut_by_gap : subject.track ? !is_standstill(*subject.track, slice) : is_short) continue;
    const auto reading = [&](std::size_t c) {
      return slice.signals[c].mean - rest[c] - (speed ? leak_of_first_order(subject, slice, *speed, c) : 0);
    };
    view.places.push_back({slice.span.middle_s(), speed, probes.pair.place(reading(0), reading(1))});
    if (speed >= view.places[view.running].speed) view.running = view.places.size() - 1;
  }
  if (view.places.size() < (options.rest ? 1 : 2)) {
    throw CannotAnswer(code::not_enough_data,
                       "the record is too short or too broken to show the shaft moving: record a whole "
                       "run-up, or give --rest");
  }
  if (options.clearance) view.radial_clearance = options.clearance->si / 2 / subject.signals[0].shown->in_si;
  if (!options.rest) take_rest_from_record(subject, view);
  return view;
}

}  // namespace heavyspot::views
