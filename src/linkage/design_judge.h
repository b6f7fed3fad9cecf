#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "linkage/design.h"
#include "linkage/search.h"

namespace heavyspot::linkage {

/// Crank nodes with each field in an array of its own, for vector code.
struct NodeColumns {
  static constexpr std::size_t most = 720;
  using Column = std::array<double, most + 4>;

  explicit NodeColumns(const std::vector<CrankNode>& nodes);

  std::size_t count;
  Column x, y, dx, dy, ddx, ddy, arm_x, arm_y, share;
  Column per_gap;  ///< 1 / the angle to the next node
};

/// Scores sizes against a task, some hundred thousand times a second. Threads may share one.
class DesignJudge {
 public:
  /// `fixed_pivot` spares tracing the crank again for every design.
  DesignJudge(const Task& task, const DesignOptions& options, std::optional<Xy> fixed_pivot);

  /// The constraints, in the order in which they are checked.
  enum class Obstacle { none, resolution, transmission, servo_reach, crank_trace, double_crank };
  struct Ruling {
    Obstacle obstacle = Obstacle::none;
    Score score;
  };
  [[nodiscard]] Ruling rule_on(const Sizes& sizes) const;

  [[nodiscard]] double margin_for(double l2) const;
  [[nodiscard]] double least_transmission() const;
  /// At how many crank angles the cost is taken.
  [[nodiscard]] std::size_t points() const;

 private:
  /// What the servo must follow, for one place of the crank's pivot.
  struct Course {
    Course(const CrankReach& crank, CrankTrace trace, SearchMode mode);

    CrankReach reach;
    Branch branch;
    NodeColumns dense;
    std::unique_ptr<NodeColumns> sparse;  ///< The paper's 20 points, in its mode
    std::vector<CrankNode> nodes;         ///< At which the cost is taken
  };
  [[nodiscard]] Ruling rule_along(const Mechanism& links, const Course& course) const;
  [[nodiscard]] double load_cost(const Mechanism& links, const std::vector<CrankNode>& nodes,
                                 double speed) const;

  const Task& task_;
  DesignOptions options_;
  std::size_t dense_points_;
  std::optional<Course> fixed_course_;
};

}  // namespace heavyspot::linkage
