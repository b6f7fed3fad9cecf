#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "report/balance_report.h"
#include "report/findings.h"
#include "report/instruction_text.h"
#include "report/row_summary.h"
#include "report/text_table.h"
#include "report/wording.h"

namespace heavyspot {
namespace {

constexpr std::size_t most_table_rows = 30;

std::string paragraphs(const std::vector<std::string>& each) {
  std::string text;
  for (const std::string& paragraph : each) {
    if (!paragraph.empty()) text += (text.empty() ? "" : "\n") + paragraph;
  }
  return text;
}

/// "170 um pk at 112°", or for a sweep's peak "170 um pk at 3400 rpm".
std::string value_words(const Job& job, const Row& row, Phasor value, double reference,
                        bool is_peak = false) {
  std::string amount = amount_words(std::abs(value), row.scale, reference);
  if (std::abs(value) <= 1e-6 * reference) return amount;
  if (is_peak) return row.speed ? fmt::format("{} at {:.0f} rpm", amount, rpm(*row.speed)) : amount;
  return row.has_phase
             ? fmt::format("{} at {:>4}", amount, show_angle(polar_of(value, row, job.conventions).angle_deg))
             : amount;
}

std::string radius_words(double radius, const Scale& scale) {
  return significant(radius / scale.in_si(), 2) + " " + unit_words(scale);
}

std::string rows_table(const Job& job, const Result& result, const std::string& heading,
                       const std::vector<RowSummary>& all) {
  if (all.empty()) return "";
  const Sensitivity& machine = result.machine;
  TextRows table{{"", "As found", "Predicted", "Give or take"}};
  for (const RowSummary& summary : highest_left(result, all, most_table_rows)) {
    const Row& row = machine.rows[summary.after];
    const Prediction& after = result.predicted[summary.after];
    const double reference = std::max(std::abs(machine.as_found(summary.before)), after.radius95);
    // A sweep's peak may come at another speed than predicted.
    double highest = 0;
    for (const Index i : summary.rows)
      highest = std::max(highest, std::abs(result.predicted[i].value) + result.predicted[i].radius95);
    table.push_back({label_of(row) + (summary.is_sweep() ? ", peak" : ""),
                     value_words(job, machine.rows[summary.before], machine.as_found(summary.before),
                                 reference, summary.is_sweep()),
                     value_words(job, row, after.value, reference, summary.is_sweep()),
                     radius_words(highest - std::abs(after.value), row.scale)});
  }
  const std::size_t hidden = all.size() + 1 - table.size();
  return heading + "\n" + text_table(table) +
         (hidden > 0 ? fmt::format("  and {} more that are left lower; --json lists them\n", hidden) : "");
}

std::string prediction_text(const Job& job, const Result& result) {
  std::vector<RowSummary> vibration;
  std::vector<RowSummary> unbalance;
  bool shows_phase = false;
  for (RowSummary& summary : summarise(result)) {
    const Row& row = result.machine.rows[summary.before];
    shows_phase |= row.kind == Row::Kind::vibration && row.has_phase && !summary.is_sweep();
    (row.kind == Row::Kind::vibration ? vibration : unbalance).push_back(std::move(summary));
  }
  const bool has_runout =
      std::ranges::any_of(job.sensors, [](const Sensor& sensor) { return sensor.runout != 0.0; });
  const std::string heading =
      fmt::format("1X vibration{}{}:", has_runout ? " without runout" : "",
                  shows_phase ? ", phase " + name_of(job.conventions.phase, sense_names) : "");
  std::string text = paragraphs(
      {rows_table(job, result, heading, vibration), rows_table(job, result, "Unbalance:", unbalance)});
  const bool by_peak =
      job.solve.objective != Objective::least_squares && job.solve.objective != Objective::robust;
  text += fmt::format("  Predicted {} {}: {:.0f} %. \"Give or take\" holds 95 times in 100",
                      result.reduction < 0 ? "rise" : "fall", by_peak ? "of the peak" : "overall",
                      100 * std::abs(result.reduction));
  const bool is_assumed = learns_from_trials(job.method) && !result.machine.noise_is_measured;
  return text + (is_assumed ? fmt::format(", if readings repeat to {:g} %.\n", 100 * job.repeatability.typed)
                            : ".\n");
}

std::string check_run_text(const Job& job, const std::optional<CheckRun>& check) {
  if (!check) return "";
  TextRows table{{"", "Predicted", "Give or take", "Measured"}};
  for (const auto& [row, measured, predicted] : check->readings) {
    if (table.size() > most_table_rows) break;
    table.push_back({label_of(row), value_words(job, row, predicted.value, predicted.radius95),
                     radius_words(predicted.radius95, row.scale), value_words(job, row, measured, 0)});
  }
  return fmt::format("Run {} {} what the runs before it predicted:\n{}", in_quotes(check->name),
                     check->agrees ? "agrees with" : "differs from", text_table(table));
}

std::string level_words(const Criterion& criterion, When when) {
  const std::optional<Level>& level = criterion.*when;
  if (!level) return "not known";
  return fmt::format(
      "{} ± {}{}, {}",
      significant(level->value < 1e-6 * criterion.limit ? 0 : level->value / criterion.scale.in_si()),
      radius_words(level->radius95, criterion.scale),
      level->zone ? fmt::format(", zone {}", *level->zone) : "",
      name_of(standing_of(criterion, when), standing_names));
}

std::string verdict_text(const std::vector<Criterion>& criteria) {
  if (criteria.empty()) return "";
  const Standing last = standing_of(criteria, &Criterion::last_run);
  const Standing next = standing_of(criteria, &Criterion::predicted);
  std::string text = fmt::format("Verdict on the last run: {}. Predicted with these weights: {}.\n",
                                 name_of(last, standing_names), name_of(next, standing_names));
  for (auto first = criteria.begin(); first != criteria.end();) {
    TextRows table{{"", "Limit", "Last run", "Predicted"}};
    auto each = first;
    for (; each != criteria.end() && each->rule == first->rule; ++each) {
      table.push_back({"  " + each->subject, amount_words(each->limit, each->scale),
                       level_words(*each, &Criterion::last_run), level_words(*each, &Criterion::predicted)});
    }
    text += fmt::format("  {}:\n{}", first->rule, text_table(table, 4));
    first = each;
  }
  const bool is_open = std::ranges::any_of(criteria, [](const Criterion& each) {
    return (each.last_run && standing_of(each, &Criterion::last_run) == Standing::undecided) ||
           (each.predicted && standing_of(each, &Criterion::predicted) == Standing::undecided);
  });
  return text +
         (is_open
              ? "  Undecided means that the uncertainty reaches across the limit. Another run narrows it.\n"
              : "");
}

std::string joined_text(const Job& job, const AnswerText& parts) {
  return paragraphs({job.title.empty() ? "" : job.title + "\n", parts.weights, parts.findings,
                     parts.prediction, parts.check_run, parts.verdict});
}

AnswerText text_around(const Job& job, const Result& result, const std::string& weights) {
  return {weights, std::visit([&](const auto& found) { return findings_text(job, found); }, result.findings),
          prediction_text(job, result), check_run_text(job, result.check_run), verdict_text(result.verdict)};
}

}  // namespace

AnswerText answer_text(const Job& job, const Result& result) {
  const bool has_passed =
      !result.verdict.empty() && standing_of(result.verdict, &Criterion::last_run) == Standing::pass;
  const std::string lead =
      has_passed ? "The last run passes, so the rotor can stay as it is. To go further:\n" : "";
  return text_around(job, result,
                     paragraphs({lead, instruction_text(job, result), change_text(job, result)}));
}

std::string balance_text(const Job& job, const Result& result) {
  return joined_text(job, answer_text(job, result));
}

std::string what_if_text(const Job& job, const Result& result) {
  std::string text =
      fmt::format("With these weights beyond as found and no others, {}:\n", sense_words(job.conventions));
  for (std::size_t p = 0; p < job.planes.size(); ++p) {
    const Phasor weight = result.corrections[p].ideal;
    text += fmt::format("  Plane {}: {}\n", job.planes[p].name,
                        weight == 0.0 ? "no weight" : weight_words(weight, job.conventions));
  }
  return joined_text(job, text_around(job, result, text));
}

}  // namespace heavyspot
