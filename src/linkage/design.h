#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/progress.h"
#include "linkage/analysis.h"

namespace heavyspot {

namespace code {
inline constexpr Code peak_missed{"peak-missed"};
}

namespace linkage {

/// Each is the servo's: torque and power are at its motor's shaft.
enum class Aim { rms_acceleration, peak_acceleration, rms_torque, peak_power };
inline const std::vector<std::string> aim_names{"rms-acceleration", "peak-acceleration", "rms-torque",
                                                "peak-power"};

enum class SearchMode { dense, paper };
inline const std::vector<std::string> search_mode_names{"dense", "paper"};

/// The sizes that may be chosen. A range of no width is a fixed size.
struct SizeRanges {
  enum Which : std::size_t { l3, l4, l5, x, y, angle, count };
  static constexpr std::array<const char*, count> names{"l3", "l4", "l5", "x", "y", "angle"};

  std::array<Interval, count> ranges;
  std::vector<int> elbows{-1};

  /// Those whose range has width.
  [[nodiscard]] std::vector<std::size_t> free() const;
  /// `shares` says how far along each free range to go.
  [[nodiscard]] Sizes at(const std::vector<double>& shares, int elbow) const;
};

inline constexpr long most_seed = 1L << 50;

struct DesignOptions {
  SearchMode mode = SearchMode::dense;
  Aim aim = Aim::rms_acceleration;
  /// Slack in the double-crank inequalities and in the servo's reach. If absent, 4 % of l2, and 0 in the
  /// paper's mode.
  std::optional<double> margin;
  bool double_crank = true;
  /// If absent, there is no limit for a double crank, and 30° otherwise.
  std::optional<double> least_transmission;
  std::uint64_t seed = 1;
};

struct DesignSearch {
  Sizes sizes;
  double cost = 0;  ///< As the search saw it
  double margin = 0;
  std::size_t points = 0;
  std::size_t evaluations = 0;
  std::vector<std::optional<double>> history;  ///< The best cost by generation, once there is one
  std::vector<std::size_t> at_limit;           ///< Sizes that ended at an end of their range
};

/// Throws CannotAnswer, with what stands in the way, if no sizes keep the constraints.
[[nodiscard]] DesignSearch search_sizes(const Task& task, const SizeRanges& ranges,
                                        const DesignOptions& options = {}, const Progress& progress = {});

struct Design {
  DesignOptions options;
  DesignSearch search;
  Analysis analysis;
  double cost = 0;  ///< As the analysis finds it
};

[[nodiscard]] Design design(const Task& task, const SizeRanges& ranges, const DesignOptions& options = {},
                            const AnalysisOptions& analysis_options = {}, const Progress& progress = {});

}  // namespace linkage
}  // namespace heavyspot
