#include <fmt/core.h>

#include "core/conventions.h"
#include "core/text.h"
#include "report/linkage_reports.h"
#include "report/text_table.h"

namespace heavyspot::linkage {
namespace {

double row_angle_deg(const FeedTable& table, std::size_t row) {
  return 360.0 * row / (table.feed.size() - 1);
}

Joints peak_feed(const FeedTable& table) {
  Joints peak;
  for (const Joints row : table.feed) peak = peak.at_least(row);
  return peak;
}

}  // namespace

std::string text_of(const FeedTable& table) {
  TextRows rows{{"Log", "Turns", "Rate", "Servo error, peak", "rms", "Crank error, peak", "rms"}};
  const auto angle = [](double error) { return fmt::format("{:.2e} rad", error); };
  for (const LogScore& log : table.logs) {
    rows.push_back({std::to_string(rows.size()), significant(log.turns), significant(log.rate) + " Hz",
                    angle(log.peak_error.servo), angle(log.rms_error.servo), angle(log.peak_error.crank),
                    angle(log.rms_error.crank)});
  }
  for (auto& row : rows) row.resize(table.servo_only ? 5 : 7);
  const Joints peak = peak_feed(table);
  return fmt::format(
      "{}\nThe next table, by {} learning filtered at {} Hz, peaks at {} N m on the servo arm{}.\n"
      "It replaces the last table. Look it up by the crank's angle, and add it to the feedback.\n",
      text_table(rows, 0), name_of(table.law, law_names), significant(table.logs.back().cutoff_hz),
      significant(peak.servo),
      table.servo_only ? "" : fmt::format(" and {} N m on the crank", significant(peak.crank)));
}

Json json_of(const FeedTable& table) {
  Json json{{"law", name_of(table.law, law_names)},
            {"servo_only", table.servo_only},
            {"filter_hz", table.logs.back().cutoff_hz}};
  for (const LogScore& log : table.logs) {
    json["logs"].push_back(
        {{"turns", log.turns},
         {"rate_hz", log.rate},
         {"servo_error_rad", {{"peak", log.peak_error.servo}, {"rms", log.rms_error.servo}}},
         {"crank_error_rad", {{"peak", log.peak_error.crank}, {"rms", log.rms_error.crank}}}});
  }
  for (std::size_t row = 0; row < table.feed.size(); ++row) {
    json["table"]["crank_deg"].push_back(row_angle_deg(table, row));
    json["table"]["servo_feed_Nm"].push_back(table.feed[row].servo);
    if (!table.servo_only) json["table"]["crank_feed_Nm"].push_back(table.feed[row].crank);
  }
  return json;
}

CsvTable csv_of(const FeedTable& table) {
  CsvTable csv{{"crank_deg", "servo_feed_Nm", "crank_feed_Nm"}};
  csv.header.resize(table.servo_only ? 2 : 3);
  for (std::size_t row = 0; row < table.feed.size(); ++row) {
    csv.rows.push_back({row_angle_deg(table, row), table.feed[row].servo, table.feed[row].crank});
    csv.rows.back().resize(csv.header.size());
  }
  return csv;
}

Figure figure_of(const FeedTable& table) {
  Figure figure{"The next feed-forward table", 2};
  const auto add_motor = [&](const std::string& name, double Joints::*joint) {
    const auto curve = [&](const std::vector<Joints>& rows) {
      std::vector<Point> points;
      for (std::size_t row = 0; row < rows.size(); ++row)
        points.push_back({row_angle_deg(table, row), rows[row].*joint});
      return points;
    };
    const Axis crank{"Crank angle (°)", 0, 360, false, 90};
    figure.panels.push_back({.title = name + " error in the log",
                             .x = crank,
                             .y = {"rad"},
                             .series = {{"", curve(table.errors)}}});
    figure.panels.push_back(
        {.title = name + " torque",
         .x = crank,
         .y = {"N m"},
         .series = {{"Logged", curve(table.logged_torques), Series::Style::line, Series::grey},
                    {"Next feed-forward", curve(table.feed), Series::Style::line, 1}}});
  };
  add_motor("Servo", &Joints::servo);
  if (!table.servo_only) add_motor("Crank", &Joints::crank);
  return figure;
}

}  // namespace heavyspot::linkage
