#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/text.h"
#include "report/text_table.h"
#include "report/views/labels.h"

namespace heavyspot::views {
namespace {

std::string verdict_words(const Diagnosis& view) {
  constexpr std::array words{"this looks like unbalance, and balancing should lower it.",
                             "this may be unbalance, but settle the points below before balancing.",
                             "this is not mainly unbalance, and balancing will not cure it."};
  return fmt::format("At {} {}", speed_text(view.speed), words.at(static_cast<std::size_t>(view.unbalance)));
}

std::string signal_words(const Signal& signal, const SignalDiagnosis& own) {
  return fmt::format("1X is {}, and all is {}.{}",
                     amount(own.first_order, unit_label(signal, Detector::peak)),
                     amount(own.rms, unit_label(signal, Detector::rms)),
                     own.counts ? "" : " It does not count in the answer.");
}

/// Each once, the weightiest first.
std::vector<std::string> advice_of(const Diagnosis& view) {
  std::vector<std::string> all;
  using enum Sign::Weight;
  std::set<std::string> raised;  // A test that one channel failed need not be called open for another.
  for (const Sign::Weight weight : {contradicts, doubts, unknown}) {
    for (const SignalDiagnosis& own : view.signals) {
      for (const Sign& sign : own.signs) {
        if (!own.counts || sign.weight != weight || std::ranges::count(all, sign.advice) > 0) continue;
        if (raised.insert(sign.test).second || weight != unknown) all.push_back(sign.advice);
      }
    }
  }
  if (view.unbalance == Likelihood::likely)
    all.emplace_back(
        "A bent shaft, an eccentric pulley or a probe's runout also gives a steady 1X: a trial run will "
        "tell.");
  return all;
}

}  // namespace

template <>
std::string Report<Diagnosis>::text() const {
  std::string text = verdict_words(view) + '\n';
  for (const std::string& advice : advice_of(view)) text += fmt::format("  - {}\n", advice);
  for (std::size_t c = 0; c < view.signals.size(); ++c) {
    const SignalDiagnosis& own = view.signals[c];
    TextRows rows;
    for (const Sign& sign : own.signs)
      rows.push_back({name_of(sign.weight, sign_weight_names), sign.finding});
    text += fmt::format("\n{}: unbalance is {}. {}\n{}", subject.signals[c].name,
                        name_of(own.unbalance, likelihood_names), signal_words(subject.signals[c], own),
                        text_table(rows, 2));
  }
  return text;
}

template <>
Json Report<Diagnosis>::json() const {
  Json json{{"unbalance", name_of(view.unbalance, likelihood_names)},
            {"summary", verdict_words(view)},
            {"advice", advice_of(view)},
            {"rpm", rpm(view.speed)}};
  for (std::size_t c = 0; c < view.signals.size(); ++c) {
    const SignalDiagnosis& own = view.signals[c];
    Json channel{{"name", subject.signals[c].name},
                 {"unit", subject.signals[c].unit},
                 {"unbalance", name_of(own.unbalance, likelihood_names)},
                 {"summary", signal_words(subject.signals[c], own)},
                 {"counts", own.counts},
                 {"amplitude_1x", own.first_order},
                 {"rms", own.rms}};
    for (const Sign& sign : own.signs) {
      channel["evidence"].push_back({{"test", sign.test},
                                     {"value", or_null(sign.value)},
                                     {"weight", name_of(sign.weight, sign_weight_names)},
                                     {"finding", sign.finding}});
    }
    json["channels"].push_back(std::move(channel));
  }
  return json;
}

template <>
CsvTable Report<Diagnosis>::csv() const {
  CsvTable table{.header{"channel", "test", "value", "weight", "finding"}};
  for (std::size_t c = 0; c < view.signals.size(); ++c) {
    for (const Sign& sign : view.signals[c].signs) {
      table.rows.push_back({subject.signals[c].name, sign.test, sign.value.value_or(NAN),
                            name_of(sign.weight, sign_weight_names), sign.finding});
    }
  }
  return table;
}

template <>
Figure Report<Diagnosis>::figure() const {
  std::vector<Panel> panels = spectrum_panels(subject, view.spectra);
  for (std::size_t c = 0; c < panels.size(); ++c)
    panels[c].title += ": unbalance is " + name_of(view.signals[c].unbalance, likelihood_names);
  return figure_of_channels(
      fmt::format("At {} unbalance is {}", speed_text(view.speed), name_of(view.unbalance, likelihood_names)),
      std::move(panels), subject.signals.size());
}

}  // namespace heavyspot::views
