#include "report/trial_report.h"

#include <fmt/core.h>

#include "report/wording.h"

namespace heavyspot {
namespace {

const std::vector<std::string> mass_reasons{
    "a trial whose force is up to 7 % of the rotor's weight is safe on most machines",
    "from the trial in another plane, and with no more unbalance than that",
    "from this plane's earlier trial: heavier, by up to three times, if that moved the readings too little"};
const std::vector<std::string> angle_reasons{
    "nothing measured yet favours one, so any will do",
    "opposite the high spot, which lowers the vibration if the rotor runs below its first critical speed",
    "where a weight in the nearest plane tried lowers the vibration",
    "where the earlier trial shows that a weight lowers the vibration", "far from the angles already tried"};

}  // namespace

std::string trial_text(const Job& job, const std::optional<TrialAdvice>& advice) {
  if (!advice) return "No more trials are needed: the job is ready for the balance command.\n";
  const Plane& plane = job.planes[advice->plane];
  const Conventions& terms = job.conventions;
  const Piece& piece = advice->piece;
  std::string text = fmt::format(
      "Plane {}: try {} {}, {}{}\n  the mass: {}\n  the angle: {}\n", plane.name,
      mass_words(piece.mass, terms), place_words(piece, terms), sense_words(terms),
      plane.radius ? ", at radius " + length_words({piece.leverage * plane.radius->si}, terms) : "",
      name_of(advice->mass_from, mass_reasons), name_of(advice->angle_from, angle_reasons));
  if (advice->share_of_rotor_weight)
    text +=
        fmt::format("  its force: {:.0f} % of the rotor's weight\n", 100 * *advice->share_of_rotor_weight);
  return text;
}

Json trial_json(const Job& job, const std::optional<TrialAdvice>& advice) {
  if (!advice) return {{"trial", nullptr}};
  return {{"trial",
           {{"plane", job.planes[advice->plane].name},
            {"mass_g", 1e3 * advice->piece.mass},
            {"angle_deg", angle_deg_of(advice->piece, job.conventions)},
            {"hole", or_null(advice->piece.hole)},
            {"share_of_rotor_weight", or_null(advice->share_of_rotor_weight)},
            {"mass_reason", name_of(advice->mass_from, mass_reasons)},
            {"angle_reason", name_of(advice->angle_from, angle_reasons)}}}};
}

}  // namespace heavyspot
