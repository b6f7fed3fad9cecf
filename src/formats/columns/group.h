#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formats/columns/stored_samples.h"
#include "formats/file_groups.h"

namespace heavyspot::columns {

using Scaling = std::function<void(std::span<double>)>;

/// A row of numbers in a file: a channel, unless it turns out to be time or a count.
struct Column {
  StoredSamples samples;
  Channel heading;
  std::optional<double> rate_hz;
  std::optional<double> start_s;
  std::shared_ptr<const Column> time;  ///< In seconds, if the file ties one to it. It outranks the rate.
  Scaling scale;
  std::string variable;
};

/// The rate of a step that could be one.
[[nodiscard]] std::optional<double> rate_of_step(double step_s);

[[nodiscard]] Scaling times_factor(double factor);

/// Adds the columns that hold samples as a group, if there are any. Those of one length share a time column.
void add_group(std::string name, std::vector<Column> columns, FileGroups& into);

}  // namespace heavyspot::columns
