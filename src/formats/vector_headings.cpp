#include "formats/vector_headings.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/errors.h"
#include "core/text.h"
#include "signal/channel_names.h"

namespace heavyspot {
namespace {

using delimited::cell_at;
using delimited::Cells;

bool says_any(std::string_view heading, std::initializer_list<std::string_view> wanted) {
  const auto words = words_of(heading);
  return std::ranges::find_first_of(words, wanted) != words.end();
}

/// The 2 of "2X" or of "order 2".
std::optional<std::string> order_in(std::string_view heading) {
  const auto words = words_of(heading);
  for (std::size_t w = 0; w < words.size(); ++w) {
    const std::size_t digits = std::min(words[w].find_first_not_of("0123456789"), words[w].size());
    const std::string after = words[w].substr(digits);
    const bool follows_order = w > 0 && (words[w - 1] == "order" || words[w - 1] == "harmonic");
    if (digits > 0 && (after == "x" || (follows_order && after.empty()))) return words[w].substr(0, digits);
  }
  return std::nullopt;
}

bool is_of_1x(std::string_view heading) {
  if (const auto order = order_in(heading)) return order == "1";
  return !says_any(heading, {"nx", "direct", "overall", "gap", "runout", "scatter", "temp", "temperature",
                             "current", "time"});
}

bool heads_speed(std::string_view heading) {
  return says_any(heading, {"rpm", "cpm", "speed", "drehzahl", "vitesse", "frequency", "freq", "hz"}) &&
         !says_any(heading, {"phase", "amplitude", "amp"});
}

bool heads_phase(std::string_view heading) {
  return is_of_1x(heading) &&
         says_any(heading, {"phase", "ph", "phs", "lag", "lead", "deg", "degrees", "°", "winkel"});
}

bool heads_amplitude(std::string_view heading) {
  return is_of_1x(heading) && !heads_phase(heading) &&
         says_any(heading, {"amplitude", "amp", "ampl", "magnitude", "mag", "betrag"});
}

std::optional<Detector> stated_detector(std::string_view heading) {
  std::string joined = " ";
  for (const std::string& word : words_of(heading)) joined += word + " ";
  for (const std::string_view both_peaks :
       {" pp ", " p p ", " pk pk ", " pkpk ", " peak to peak ", " peak peak ", " p2p "}) {
    if (joined.find(both_peaks) != std::string::npos) return Detector::peak_to_peak;
  }
  if (says_any(heading, {"rms"})) return Detector::rms;
  return says_any(heading, {"pk", "peak"}) ? std::optional(Detector::peak) : std::nullopt;
}

/// Such as the "µm" of "X amplitude [µm pp]". One in brackets that is not known must not pass for none.
std::optional<Unit> stated_unit(const std::string& heading) {
  const std::string bracketed(split_heading(heading).unit);
  if (bracketed.empty())
    return likely_unit(
        {heading.substr(0, stated_detector(heading) ? heading.find_last_of("_ ") : heading.size())});
  const std::string_view symbol = split(split(bracketed, ',')[0], ' ')[0];
  if (stated_detector(symbol) || symbol == "-" || order_in(symbol)) return std::nullopt;
  return at_place("column " + in_quotes(heading), [&] { return parse_sensor_unit(symbol); });
}

/// Each column's heading in full: "inboard Amplitude [um]".
std::vector<std::string> full_headings(const Cells& above, const Cells& names, const Cells& units) {
  const bool names_repeat = std::ranges::any_of(names, [&](const std::string& name) {
    return heads_phase(name) && std::ranges::count(names, name) > 1;
  });
  std::vector<std::string> headings;
  std::string over;
  for (std::size_t c = 0; c < names.size(); ++c) {
    if (names_repeat && !cell_at(above, c).empty()) over = above[c] + " ";
    const std::string_view unit = cell_at(units, c);
    const bool is_bare = !unit.empty() && split_heading(unit).unit.empty();
    headings.emplace_back(
        trim(over + names[c] + (is_bare ? fmt::format(" [{}]", unit) : fmt::format(" {}", unit))));
  }
  return headings;
}

double speed_unit_in_si(const std::string& heading) {
  if (says_any(heading, {"hz"})) return two_pi;
  if (const auto unit = find_unit(split_heading(heading).unit, Dimension::speed)) return unit->in_si;
  if (says_any(heading, {"rpm", "cpm"}) ||
      (split_heading(heading).unit.size() < 2 && !says_any(heading, {"frequency", "freq"})))
    return from_rpm(1).si;
  throw BadInput(code::bad_file, fmt::format("column {} is in no known unit: head it with [rpm] or [Hz]",
                                             in_quotes(heading)));
}

}  // namespace

bool heads_vectors(const Cells& row) {
  return row.size() > 2 && row.size() <= 4096 && std::ranges::any_of(row, heads_speed) &&
         std::ranges::any_of(row, heads_phase);
}

VectorColumns find_vector_columns(const Cells& above, const Cells& names, const Cells& units) {
  const std::vector<std::string> headings = full_headings(above, names, units);
  VectorColumns columns{static_cast<std::size_t>(std::ranges::find_if(names, heads_speed) - names.begin())};
  columns.speed_in_si = speed_unit_in_si(headings[columns.speed]);
  std::vector<std::size_t> amplitudes;
  std::vector<std::size_t> phases;
  std::vector<std::size_t> of_1x;
  for (std::size_t c = 0; c < names.size(); ++c) {
    if (words_of(names[c]).size() == 1 && says_any(names[c], {"order", "harmonic"})) {
      columns.order = c;
    } else if (heads_phase(headings[c])) {
      phases.push_back(c);
    } else if (heads_amplitude(headings[c])) {
      amplitudes.push_back(c);
    } else if (c != columns.speed && order_in(headings[c]) == "1") {
      of_1x.push_back(c);
    } else if (says_any(names[c], {"channel", "sensor", "point", "probe"}) &&
               words_of(names[c]).size() <= 2) {
      columns.channel = c;
    }
  }
  if (amplitudes.empty()) amplitudes = of_1x;
  if (phases.size() > 1) columns.channel.reset();
  for (const std::size_t phase : phases) {
    // Amplitudes that are not called so stand just before their phases.
    const std::size_t amplitude =
        amplitudes.size() == phases.size() ? amplitudes[columns.pairs.size()] : phase - 1;
    if (amplitude >= names.size() || amplitude == columns.speed || heads_phase(headings[amplitude]) ||
        !is_of_1x(headings[amplitude])) {
      throw BadInput(code::bad_file,
                     fmt::format("column {} has no 1X amplitude: head one \"amplitude\" for each phase",
                                 in_quotes(headings[phase])));
    }
    const std::string& heading = headings[amplitude];
    VectorCurve curve{heading, stated_unit(heading), stated_detector(heading)};
    if (says_any(headings[phase], {"lag", "lead"}))
      curve.sense = says_any(headings[phase], {"lag"}) ? Sense::lag : Sense::lead;
    columns.pairs.push_back(
        {amplitude, phase, says_any(headings[phase], {"rad", "radians"}) ? degrees(1) : 1, curve});
  }
  return columns;
}

}  // namespace heavyspot
