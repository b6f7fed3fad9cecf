#include "rotor/beam_element.h"

#include <limits>

#include "core/statistics.h"
#include "rotor/quadrature.h"

namespace heavyspot {
namespace {

using Eigen::Matrix4d;
using Eigen::Vector4d;

// The shapes are those of a uniform beam under end loads, so its shear strain is constant.
Vector4d tilt_shapes(double length, double phi, double s) {
  const double ends = 6 * s * (1 - s) / length;
  return Vector4d(-ends, (1 - s) * (1 - 3 * s + phi), ends, s * (3 * s - 2 + phi)) / (1 + phi);
}

Vector4d curvature_shapes(double length, double phi, double s) {
  const double ends = 6 * (1 - 2 * s) / length;
  return Vector4d(-ends, 6 * s - 4 - phi, ends, 6 * s - 2 + phi) / (length * (1 + phi));
}

Vector4d shear_strain_shapes(double length, double phi) {
  return Vector4d(-1 / length, -0.5, 1 / length, -0.5) * phi / (1 + phi);
}

Matrix4d outer_square(const Vector4d& shapes) { return shapes * shapes.transpose(); }

}  // namespace

double shear_rigidity(const ShaftSection& section) {
  if (section.shear == Shear::none) return std::numeric_limits<double>::infinity();
  const double nu = section.material.poisson();
  const double r2 = square(section.bore.at(0.5) / section.diameter.at(0.5));
  const double wall = square(1 + r2);
  const double below = section.shear == Shear::cowper
                           ? (7 + 6 * nu) * wall + (20 + 12 * nu) * r2
                           : (7 + 12 * nu + 4 * nu * nu) * wall + 4 * r2 * (5 + 6 * nu + 2 * nu * nu);
  return 6 * (1 + nu) * wall / below * section.material.shear_modulus * section.area(0.5);
}

double shear_ratio(const ShaftSection& element) {
  return 12 * element.material.youngs_modulus * element.second_moment(0.5) /
         (shear_rigidity(element) * square(element.length));
}

Vector4d deflection_shapes(double length, double shear_ratio, double share) {
  const double s = share;
  const double phi = shear_ratio;
  const double right = (s * s * (3 - 2 * s) + phi * s) / (1 + phi);
  const double bulge = length * s * (1 - s) / (1 + phi);
  return {1 - right, bulge * (1 - s + phi / 2), right, -bulge * (s + phi / 2)};
}

ShaftMatrices<Matrix4d> beam_element(const ShaftSection& element) {
  const double length = element.length;
  const double phi = shear_ratio(element);
  const double density = element.material.density;
  const double shear_per_area = phi == 0 ? 0 : shear_rigidity(element) / element.area(0.5);
  const Vector4d strain = shear_strain_shapes(length, phi);
  const Matrix4d zero = Matrix4d::Zero();
  ShaftMatrices<Matrix4d> beam{zero, zero, zero, zero, zero};
  for (const auto& [s, weight] : gauss_points) {
    const double dz = weight * length;
    const double area = element.area(s);
    const double second_moment = element.second_moment(s);
    const Vector4d tilt = tilt_shapes(length, phi, s);
    const Matrix4d rotary = dz * density * second_moment * outer_square(tilt);
    beam.mass += dz * density * area * outer_square(deflection_shapes(length, phi, s));
    if (element.rotary_inertia) beam.mass += rotary;
    if (element.gyroscopic) beam.polar += 2 * rotary;
    beam.stiffness +=
        dz *
        (element.material.youngs_modulus * second_moment * outer_square(curvature_shapes(length, phi, s)) +
         shear_per_area * area * outer_square(strain) + element.axial_force * outer_square(tilt + strain));
    beam.twist +=
        dz * element.torque * curvature_shapes(length, 0, s) * tilt_shapes(length, 0, s).transpose();
  }
  beam.damping = element.mass_damping * beam.mass + element.stiffness_damping * beam.stiffness;
  return beam;
}

}  // namespace heavyspot
