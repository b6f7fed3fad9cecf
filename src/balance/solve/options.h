#pragma once

namespace heavyspot {

enum class Objective { least_squares };

struct SolveOptions {
  Objective objective = Objective::least_squares;
};

}  // namespace heavyspot
