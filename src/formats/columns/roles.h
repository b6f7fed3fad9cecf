#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "formats/recording_options.h"
#include "signal/block_source.h"

namespace heavyspot::columns {

inline constexpr std::string_view only_time_problem =
    "there is a time column or a count of rows, but no channel beside it";

/// With no unit stated, a step of a hundredth or less can only be seconds; a longer one may be milliseconds.
inline constexpr double longest_bare_step = 0.0102;

/// As much of a column as shows what it is for.
struct ColumnEnds {
  Channel heading;
  std::vector<double> first;  ///< At least one value
  std::vector<double> last;
  bool is_clock = false;        ///< Times of day, in seconds
  bool is_timed = false;        ///< The file gives it a time base, so it is a signal unless named for time
  bool is_stated_time = false;  ///< The user named it
  bool is_own_array = false;    ///< Saved under a name of its own, so a ramp is more likely a signal
};

/// What each column of a table is for. One that only counts rows has no role.
struct Roles {
  std::optional<std::size_t> time;  ///< Absent too where its unit is in doubt
  double seconds_a_unit = 1;
  std::vector<std::size_t> channels;
};

[[nodiscard]] Roles find_roles(const std::vector<ColumnEnds>& columns, const RecordingOptions& options);

/// The column of times or of intervals that `options` names, counting every column.
[[nodiscard]] std::optional<std::size_t> stated_time_column(const std::vector<Channel>& headings,
                                                            const RecordingOptions& options);

[[nodiscard]] bool is_named_time(const Channel& heading);

}  // namespace heavyspot::columns
