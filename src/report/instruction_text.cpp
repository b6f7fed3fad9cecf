#include "report/instruction_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "report/wording.h"

namespace heavyspot {
namespace {

/// "0.62 g in hole 14 at 292.5°"
std::string piece_words(const Piece& piece, const Plane& plane, const Conventions& terms) {
  std::string words = mass_words(piece.mass, terms) + " " + place_words(piece, terms);
  if (piece.depth && plane.drill) {
    return words + fmt::format(": drill {} wide, {} deep{}", length_words(plane.drill->diameter, terms),
                               length_words(*piece.depth, terms),
                               plane.drill->point_angle < pi ? " to the tip" : "");
  }
  if (piece.leverage != 1 && plane.radius)
    words += fmt::format(" (radius {})", length_words({piece.leverage * plane.radius->si}, terms));
  return words;
}

std::string pieces_words(const Pieces& pieces, const Plane& plane, const Conventions& terms) {
  std::vector<std::string> each;
  for (const Piece& piece : pieces) each.push_back(piece_words(piece, plane, terms));
  return fmt::format("{}", fmt::join(each, "; "));
}

std::string verb_for(const Plane& plane) { return plane.removes ? "remove" : "add"; }

std::string uncertainty_words(const Correction& correction, const Conventions& terms) {
  if (correction.radius95 <= 1e-4 * std::abs(correction.ideal)) return "";
  return fmt::format("; good to {}, 95 times in 100", show(correction.radius95, terms.mass_unit, 2));
}

std::string itemised_text(const Plane& plane, const Correction& correction, const Conventions& terms) {
  const Placement& placement = correction.placement;
  const std::size_t count = placement.added.size();
  std::string text =
      plane.combine ? fmt::format("take off {}, then ", pieces_words(plane.existing, plane, terms)) : "";
  if (!placement.kept.empty()) text += "keep what the last run had, and ";
  if (count == 0) {
    text += verb_for(plane) + " nothing\n";
  } else {
    text += fmt::format("{} {}, with angles {}", verb_for(plane),
                        count == 1 ? "this" : fmt::format("these {}", count), sense_words(terms));
    text += plane.drill && plane.fit_radius
                ? fmt::format(", at radius {}\n", length_words(*plane.fit_radius, terms))
                : "\n";
  }
  for (const Piece& piece : placement.added)
    text += fmt::format("    {}\n", piece_words(piece, plane, terms));
  const std::string ideal = weight_words(correction.ideal, terms);
  const std::string placed = weight_words(placement.weight, terms);
  if (placed != ideal && placement.weight != 0.0)
    text += fmt::format("  as placed, the same as adding {}\n", placed);
  return text +
         fmt::format("  the ideal is to add {} or remove {}{}{}\n", ideal,
                     weight_words(-correction.ideal, terms),
                     plane.fit_radius ? ", at radius " + length_words(plane.radius.value(), terms) : "",
                     uncertainty_words(correction, terms));
}

std::string plane_text(const Plane& plane, const Correction& correction, const Conventions& terms) {
  const std::string untouched =
      correction.placement.kept.empty() ? "no weight" : "keep what the last run had";
  if (plane.locked)
    return *plane.locked == 0.0 ? "locked, no weight\n"
                                : fmt::format("locked, carrying {}\n", weight_words(*plane.locked, terms));
  if (correction.is_dropped) return untouched + " (the readings cannot tell it from the other planes)\n";
  if (correction.ideal == total_weight(correction.placement.kept)) return untouched + "\n";
  if (is_itemised(plane)) return itemised_text(plane, correction, terms);
  const std::string radius = plane.radius ? ", at radius " + length_words(*plane.radius, terms) : "";
  const std::string add = "add " + weight_words(correction.ideal, terms);
  const std::string remove = "remove " + weight_words(-correction.ideal, terms);
  return fmt::format("{}, {}{}\n  or {}{}\n", add, sense_words(terms), radius, remove,
                     uncertainty_words(correction, terms));
}

/// Takes out of both lists the pieces that are in both.
void cancel_common(Pieces& on, Pieces& wanted) {
  for (auto piece = on.begin(); piece != on.end();) {
    const auto same = std::ranges::find_if(wanted, [&](const Piece& other) {
      return piece->mass * other.mass > 0 &&
             std::abs(other.weight() - piece->weight()) <= 1e-4 * std::abs(piece->weight());
    });
    if (same == wanted.end()) {
      ++piece;
      continue;
    }
    wanted.erase(same);
    piece = on.erase(piece);
  }
}

/// "take off …", and "put back …" for what was removed.
std::string undo_words(const Pieces& pieces, const Plane& plane, const Conventions& terms) {
  Pieces added;
  Pieces removed;
  for (const Piece& piece : pieces)
    (piece.mass > 0 ? added : removed)
        .push_back({std::abs(piece.mass), piece.angle, piece.leverage, piece.hole});
  std::vector<std::string> steps;
  if (!added.empty()) steps.push_back("take off " + pieces_words(added, plane, terms));
  if (!removed.empty()) steps.push_back("put back " + pieces_words(removed, plane, terms));
  return fmt::format("{}", fmt::join(steps, " and "));
}

std::string plane_change(const Job& job, std::size_t p, const Correction& correction) {
  const Plane& plane = job.planes[p];
  const Conventions& terms = job.conventions;
  const Placement& placement = correction.placement;
  Pieces on = last_pieces(job, p);
  const double mass_on = total_mass(on) + total_mass(plane.existing);
  const Phasor step = placement.weight - total_weight(on);
  if (std::abs(step) <= 1e-4 * std::abs(placement.weight)) return "no change";

  Pieces wanted = placement.added;
  wanted.insert(wanted.end(), placement.kept.begin(), placement.kept.end());
  if (plane.locked && *plane.locked != 0.0) wanted = {{std::abs(*plane.locked), std::arg(*plane.locked)}};
  if (plane.combine && !correction.is_dropped)
    on.insert(on.end(), plane.existing.begin(), plane.existing.end());
  const bool was_bare = on.empty();
  cancel_common(on, wanted);
  std::string words = undo_words(on, plane, terms);
  if (!wanted.empty()) {
    const bool is_whole_list =
        is_itemised(plane) && wanted.size() == placement.added.size() && (wanted.size() > 1 || plane.drill);
    words += fmt::format("{}{} {}", on.empty() ? "" : ", then ", verb_for(plane),
                         is_whole_list ? "as listed above" : pieces_words(wanted, plane, terms));
  }
  const bool can_top_up =
      !is_itemised(plane) && !on.empty() && !wanted.empty() && mass_on + std::abs(step) <= plane.max_mass;
  if (can_top_up) words += "\n    or leave the plane as it is and add " + weight_words(step, terms);
  const bool is_minor = !was_bare && std::abs(step) < correction.radius95;
  return words + (is_minor ? "\n    (this change is within the uncertainty, and may gain nothing)" : "");
}

}  // namespace

bool is_itemised(const Plane& plane) {
  return !plane.holes.empty() || !plane.stock.empty() || plane.removes || plane.combine ||
         plane.keep_fitted || plane.fit_radius;
}

std::string instruction_text(const Job& job, const Result& result) {
  std::string text;
  for (std::size_t p = 0; p < job.planes.size(); ++p) {
    text += fmt::format("Plane {}: {}", job.planes[p].name,
                        plane_text(job.planes[p], result.corrections[p], job.conventions));
  }
  if (job.solve.static_couple && result.static_couple) {
    const Conventions& terms = job.conventions;
    const auto [total, couple] = *result.static_couple;
    const auto radius = job.planes[0].radius;
    text += fmt::format(
        "\nThe same as static and couple weights{}:\n  static: {} in each plane, {} in all\n  couple: {} in "
        "plane {} and {} in plane {}\n",
        radius && job.planes[1].radius ? ", at radius " + length_words(*radius, terms)
                                       : ", if the planes have one radius",
        weight_words(total / 2.0, terms), mass_words(std::abs(total), terms), weight_words(couple, terms),
        job.planes[0].name, weight_words(-couple, terms), job.planes[1].name);
  }
  return text;
}

std::string change_text(const Job& job, const Result& result) {
  if (last_weights(job).isZero(0)) return "";
  const bool keeps = std::ranges::any_of(result.corrections,
                                         [](const Correction& each) { return !each.placement.kept.empty(); });
  std::string text =
      fmt::format("{}Starting from the last run, {}:\n", keeps ? "" : "That is with the trial weights off. ",
                  in_quotes(job.runs.back().name));
  for (std::size_t p = 0; p < job.planes.size(); ++p) {
    text += fmt::format("  Plane {}: {}\n", job.planes[p].name, plane_change(job, p, result.corrections[p]));
  }
  return text;
}

}  // namespace heavyspot
