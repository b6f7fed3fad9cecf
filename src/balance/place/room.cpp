#include "balance/place/room.h"

#include <algorithm>

namespace heavyspot {

Pieces last_pieces(const Job& job, std::size_t plane) {
  if (job.runs.empty()) return {};
  const Run& run = job.runs.back();
  if (!run.pieces.empty()) return run.pieces[plane];
  const Phasor weight = run.weights[plane];
  return weight == 0.0 ? Pieces() : Pieces{{std::abs(weight), std::arg(weight)}};
}

ComplexVector last_weights(const Job& job) {
  ComplexVector weights = ComplexVector::Zero(std::ssize(job.planes));
  if (!job.runs.empty()) std::ranges::copy(job.runs.back().weights, weights.data());
  return weights;
}

Room room_in(const Job& job, std::size_t plane) {
  const Plane& rules = job.planes[plane];
  Room room;
  for (const Piece& piece : last_pieces(job, plane)) {
    if (rules.keep_fitted || (rules.removes && piece.mass < 0)) room.kept.push_back(piece);
  }
  room.staying = room.kept;
  room.base = total_weight(room.kept);
  if (rules.combine) {
    room.base -= total_weight(rules.existing);
  } else {
    room.staying.insert(room.staying.end(), rules.existing.begin(), rules.existing.end());
  }
  room.mass = std::max(0.0, rules.max_mass - total_mass(room.staying));
  return room;
}

}  // namespace heavyspot
