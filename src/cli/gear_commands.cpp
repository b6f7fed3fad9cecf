#include "cli/gear_commands.h"

#include <fmt/format.h>

#include <memory>

#include "app/rate_gears.h"
#include "core/text.h"
#include "report/gear_report.h"

namespace heavyspot {
namespace {

std::string gear_flag(const gear::GearKey& key) { return "--" + replace_all(key.name, "_", "-"); }

template <class Result>
Reply gear_reply(const std::shared_ptr<const Result>& result) {
  return {.text = [=] { return text_of(*result); },
          .json = [=] { return json_of(*result); },
          .figure = [=] { return figure_of(*result); }};
}

Reply run_gear_kv(const Arguments& arguments, const Progress& /*progress*/) {
  gear::GearValues typed;
  for (const gear::GearKey& key : gear::gear_keys()) {
    if (const std::string flag = gear_flag(key); arguments.has(flag))
      typed[key.name] = {arguments.at(flag), flag};
  }
  const auto only = arguments.find("--method", [](const std::string& text) {
    return static_cast<gear::FactorMethod>(choose(text, gear::factor_method_names));
  });
  const auto file = arguments.find("FILE", [](const std::string& text) { return Path(text); });
  if (!file || extension_of(*file) == ".toml") {
    const auto rating = std::make_shared<const gear::Rating>(gear::rate_pair(typed, file, only));
    Reply reply = gear_reply(rating);
    reply.warnings = rating->warnings;
    reply.csv = [=] { return csv_of(std::vector{*rating}); };
    return reply;
  }
  const auto sheet = arguments.find("--sheet", [](const std::string& text) { return text; });
  const auto ratings =
      std::make_shared<const std::vector<gear::Rating>>(gear::rate_table(*file, typed, only, sheet));
  Reply reply = gear_reply(ratings);
  for (const gear::Rating& rating : *ratings) append(reply.warnings, rating.warnings, rating.pair.name);
  reply.csv = [=] { return csv_of(*ratings); };
  return reply;
}

Reply run_reproduce_gear(const Arguments& arguments, const Progress& /*progress*/) {
  const auto seed = arguments.find(
      "--seed", [](std::string_view text) { return parse_whole_number(text, 0, 1'000'000'000); });
  return gear_reply(
      std::make_shared<const gear::NetworkComparison>(gear::compare_networks(seed.value_or(1))));
}

}  // namespace

Command gear_kv_command() {
  std::vector<Option> options{
      {"FILE", "A gear file, .toml, or a table with a pair in each row. Flags add to either"},
      {"--method", "agma, iso-b, iso-c or network. Default: each that has its data"},
      {"--sheet", "Of a workbook. Default: the first"}};
  for (const gear::GearKey& key : gear::gear_keys()) {
    options.push_back({gear_flag(key), key.help + (key.choices.empty() ? ". Example: " + key.example
                                                                       : ": " + list_of(key.choices, "or"))});
  }
  return {.name = "gear kv",
          .summary = "The dynamic factor of spur and helical gears, by AGMA, ISO 6336 and a network",
          .example = "--accuracy 8 --speed \"10 m/s\"",
          .options = std::move(options),
          .plots = true,
          .tabulates = true,
          .run = run_gear_kv};
}

Command reproduce_gear_command() {
  return {.name = "reproduce gear",
          .summary =
              "Compare radial and back-propagation networks on the chart of the dynamic factor, as published",
          .example = "--plot networks.png",
          .options = {{"--seed", "For the first weights and centres; 1 unless given"}},
          .plots = true,
          .run = run_reproduce_gear};
}

}  // namespace heavyspot
