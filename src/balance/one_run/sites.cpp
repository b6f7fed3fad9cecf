#include "balance/one_run/sites.h"

namespace heavyspot::one_run {
namespace {

/// So many times the typical size that it holds nothing back.
constexpr double unbounded_size = 15;
constexpr double wide_size = 3;
constexpr int shaft_pieces = 4;

/// The shaft as a few lumps, and the discs.
std::vector<Disc> masses_of(const Rotor& rotor) {
  std::vector<Disc> masses;
  const double step = rotor.length() / shaft_pieces;
  for (int k = 0; k < shaft_pieces; ++k) {
    Rotor piece;
    for (const ShaftSection& section : rotor.sections) {
      const double from = std::max(section.start, k * step);
      const double to = std::min(section.end(), (k + 1) * step);
      if (to > from) piece.sections.push_back(section.part(from, to));
    }
    masses.push_back({.position = (k + 0.5) * step, .mass = mass_properties(piece).mass});
  }
  masses.insert(masses.end(), rotor.discs.begin(), rotor.discs.end());
  return masses;
}

}  // namespace

std::vector<double> plane_positions(const model_based::Setup& setup) {
  std::vector<double> positions;
  positions.reserve(setup.planes.size());
  for (const model_based::ModelPlane& plane : setup.planes) positions.push_back(plane.position);
  return positions;
}

Matrix lever_rule(const std::vector<double>& places, const std::vector<double>& sites) {
  const Vector at = Vector::Map(places.data(), std::ssize(places));
  const Vector arms = at.array() - at.mean();
  Matrix shares = Matrix::Constant(at.size(), std::ssize(sites), 1.0 / at.size());
  if (arms.norm() < 1e-6) return shares;
  for (Index j = 0; j < shares.cols(); ++j)
    shares.col(j) += (sites[j] - at.mean()) / arms.squaredNorm() * arms;
  return shares;
}

Sites sites_of(const model_based::Setup& setup, const SteadyRun& run, Prior prior) {
  const std::vector<double> planes = plane_positions(setup);
  const std::vector<double> probes =
      prior == Prior::rigid ? motion_places(setup, run) : std::vector<double>();
  const std::vector<Disc> masses = masses_of(setup.rotor);
  const Index count = std::ssize(planes) + std::ssize(masses) + std::ssize(probes);
  Sites sites{planes, Matrix::Identity(count, count)};
  // Nobody expects a lone plane to hold the unbalance of several discs, so it is given no lead over them.
  const bool is_lone = planes.size() == 1;
  if (!is_lone)
    sites.patterns.topLeftCorner(planes.size(), planes.size()) += unbounded_size * lever_rule(planes, planes);

  // Parts are alike in eccentricity, so their unbalance goes with their mass.
  auto strays = sites.patterns.diagonal().segment(planes.size(), masses.size());
  for (Index j = 0; j < strays.size(); ++j) {
    sites.positions.push_back(masses[j].position);
    strays(j) = masses[j].mass;
  }
  strays *= (is_lone ? wide_size : 1) / strays.norm();
  if (probes.empty()) return sites;

  sites.positions.insert(sites.positions.end(), probes.begin(), probes.end());
  auto bending = sites.patterns.bottomRightCorner(probes.size(), probes.size());
  bending = unbounded_size * (bending - lever_rule(probes, probes));
  return sites;
}

}  // namespace heavyspot::one_run
