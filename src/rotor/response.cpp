#include "rotor/response.h"

#include "core/statistics.h"

namespace heavyspot {

std::vector<double> positions_of(const std::vector<PointUnbalance>& unbalances) {
  std::vector<double> positions;
  positions.reserve(unbalances.size());
  for (const PointUnbalance& unbalance : unbalances) positions.push_back(unbalance.position);
  return positions;
}

ComplexVector unbalance_load(const Mesh& mesh, const std::vector<PointUnbalance>& unbalances) {
  ComplexVector load = ComplexVector::Zero(2 * mesh.freedoms());
  for (const auto& [position, amount] : unbalances) {
    add_force(mesh.deflection(position), forward_circle(amount), load);
  }
  return load;
}

void SteadySolver::set_speed(double speed) {
  model_.assemble(speed, equations_);
  const auto& [mass, damping, stiffness] = equations_;
  solver_.factorise(
      (stiffness.entries() - square(speed) * mass.entries())
          .binaryExpr(speed * damping.entries(), [](double a, double b) { return Phasor(a, b); }));
}

ComplexVector SteadySolver::solve(ComplexVector force) const {
  solver_.solve(force.data());
  return force;
}

ComplexVector SteadySolver::respond(double speed, const ComplexVector& load) {
  if (speed == 0) return ComplexVector::Zero(load.size());
  set_speed(speed);
  return solve(square(speed) * load);
}

UnbalanceResponse unbalance_response(const RotorModel& model, const std::vector<double>& speeds,
                                     const std::vector<PointUnbalance>& unbalances,
                                     const std::vector<double>& stations, const Progress& progress) {
  const ComplexVector load = unbalance_load(model.mesh(), unbalances);
  UnbalanceResponse response{speeds};
  std::vector<Shape> shapes;
  for (const double position : stations) {
    response.stations.push_back({position, std::vector<Orbit>(speeds.size())});
    shapes.push_back(model.mesh().deflection(position));
  }
  SteadySolver solver(model);
  for (std::size_t k = 0; k < speeds.size(); ++k) {
    progress("unbalance response", static_cast<double>(k) / speeds.size());
    const ComplexVector q = solver.respond(speeds[k], load);
    for (std::size_t i = 0; i < shapes.size(); ++i) response.stations[i].orbits[k] = motion_of(shapes[i], q);
  }
  return response;
}

ComplexMatrix influence_coefficients(const RotorModel& model, double speed,
                                     const std::vector<Pickup>& pickups, const std::vector<double>& planes) {
  SteadySolver solver(model);
  solver.set_speed(speed);
  std::vector<ComplexVector> motions;
  motions.reserve(planes.size());
  for (const double plane : planes) {
    motions.push_back(solver.solve(unbalance_load(model.mesh(), {{plane, square(speed)}})));
  }
  ComplexMatrix readings = ComplexMatrix::Zero(pickups.size(), planes.size());
  for (Index i = 0; i < readings.rows(); ++i) {
    for (const Tap& tap : taps_of(pickups[i], model.rotor(), model.mesh(), speed)) {
      for (Index j = 0; j < readings.cols(); ++j) {
        readings(i, j) += tap.at(speed).cwiseProduct(motion_of(tap.shape, motions[j])).sum();
      }
    }
  }
  return readings;
}

}  // namespace heavyspot
