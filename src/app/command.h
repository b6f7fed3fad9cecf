#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/errors.h"
#include "core/progress.h"
#include "formats/csv_writer.h"
#include "formats/files.h"
#include "formats/json.h"
#include "report/figure.h"

namespace heavyspot {

struct Option {
  enum class Kind { value, required, repeated, flag };

  std::string name;  ///< "--speed", or "FILE" for a positional argument
  std::string help;
  Kind kind = Kind::value;
};

/// What the user typed, by option name.
struct Arguments {
  std::map<std::string, std::vector<std::string>> values;

  [[nodiscard]] bool has(const std::string& name) const { return values.contains(name); }
  [[nodiscard]] const std::string& at(const std::string& name) const { return values.at(name).front(); }
  [[nodiscard]] Overwrite overwrite() const { return has("--force") ? Overwrite::allow : Overwrite::refuse; }

  /// Each value given for `name` through `convert`; an error that it throws names the option.
  template <class Convert>
  [[nodiscard]] auto all(const std::string& name, const Convert& convert) const {
    std::vector<std::invoke_result_t<Convert, const std::string&>> converted;
    if (!has(name)) return converted;
    for (const std::string& typed : values.at(name)) {
      converted.push_back(at_place(name, [&] { return convert(typed); }));
    }
    return converted;
  }
  template <class Convert>
  [[nodiscard]] auto find(const std::string& name, const Convert& convert) const {
    auto converted = all(name, convert);
    return converted.empty() ? std::nullopt : std::optional(std::move(converted.front()));
  }
};

/// A command's result in each form. Only the forms asked for are made.
struct Reply {
  std::function<std::string()> text;
  std::function<Json()> json;  ///< An object; `warnings` is added to it
  Warnings warnings;
  std::function<Figure()> figure;
  std::function<CsvTable()> csv;
};

struct Command {
  std::string name;  ///< "balance", or "rotor modes" for one of a group
  std::string summary;
  std::string example;  ///< The arguments of a typical call
  std::vector<Option> options;
  bool plots = false;      ///< Takes --plot, and its reply has a figure
  bool tabulates = false;  ///< Takes --csv, and its reply has a table
  std::function<Reply(const Arguments&, const Progress&)> run;
};

}  // namespace heavyspot
