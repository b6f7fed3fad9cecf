#include <gtest/gtest.h>

#include "core/statistics.h"
#include "linkage/trial.h"
#include "support/five_bar.h"

namespace heavyspot::linkage {
namespace {

/// From the positions of the bodies alone, with speeds by differences, so that it shares nothing with
/// Dynamics.
double energy_of(const Mechanism& links, const Loads& loads, Joints angle, Joints speed) {
  const double h = 1e-6;
  const auto bodies = [&](double time) {
    const Pose pose = links.assemble(angle + time * speed).value();
    return std::array<std::pair<Xy, Xy>, 4>{
        {{links.a, pose.r1}, {links.a + pose.r1, pose.r2}, {links.e + pose.r4, pose.r3}, {links.e, pose.r4}}};
  };
  const auto of_point = [&](std::size_t link, double mass, double distance) {
    const auto place = [&](double time) {
      const auto [root, along] = bodies(time)[link];
      return root + distance / length_of(along) * along;
    };
    return mass * (square(length_of(place(h) - place(-h)) / (2 * h)) / 2 + loads.gravity * place(0).y);
  };
  double energy = of_point(1, loads.payload, links.l2) +
                  loads.servo_motor.inertia_at_link() * square(speed.servo) / 2 -
                  dot(loads.force, links.tool(links.assemble(angle).value()));
  for (std::size_t i = 0; i < 4; ++i) {
    const Xy along = bodies(0)[i].second;
    const LinkMass& link = loads.links[i];
    const double spin = cross(bodies(-h)[i].second, bodies(h)[i].second) / dot(along, along) / (2 * h);
    energy += of_point(i, link.mass.value(), link.centre.value_or(length_of(along) / 2)) +
              link.inertia.value() * square(spin) / 2;
  }
  return energy;
}

TEST(Dynamics, AnUnpoweredLinkageKeepsItsEnergy) {
  Task task = paper_task();
  task.loads.payload = 0.4;
  task.loads.force = {1, 2};
  task.loads.links[2].centre = 0.2;
  task.loads.servo_motor = {.ratio = 10, .inertia = 1e-4};
  const Cycle cycle(task, paper_sizes);
  const Mechanism& links = cycle.mechanism();
  const Plant plant{cycle, {links, task.loads}};
  Schedule schedule;
  const double step = 1e-4;
  for (int i = 0; i < 6000; ++i) schedule.add(cycle, i * step);
  const TrialRun fall = run_sampled(plant, {}, schedule, std::vector<Joints>(6000), 0);
  ASSERT_EQ(fall.errors.size(), 6000);
  EXPECT_GT(fall.errors.back().largest(), 1);

  const auto angle = [&](int i) { return schedule.wanted[i].value - fall.errors[i]; };
  const double at_start = energy_of(links, task.loads, angle(0), schedule.wanted[0].first);
  for (int i = 500; i < 5900; i += 500) {
    const Joints speed =
        1 / (12 * step) * (8 * (angle(i + 1) - angle(i - 1)) - (angle(i + 2) - angle(i - 2)));
    EXPECT_NEAR(energy_of(links, task.loads, angle(i), speed), at_start, 1e-7) << i;
  }
}

TEST(Dynamics, OverATurnTheMotorsSupplyWhatDragAndFrictionTake) {
  Task task = paper_task();
  task.loads.drag = 5;
  task.loads.payload = 2;
  task.loads.crank_motor = {.ratio = 50, .inertia = 1e-3, .friction = 0.3, .viscous = 0.1};
  task.loads.servo_motor = {.ratio = 20, .inertia = 1e-4};
  const Analysis found = analyse(task, paper_sizes);
  const double speed = pi / 2;
  EXPECT_NEAR(found.crank_motor.power.mean + found.servo_motor.power.mean,
              (5 * 0.1 + 0.3 + 0.1 * speed) * speed, 1e-4);
  EXPECT_NEAR(found.crank_motor.speed.rms, 50 * speed, 1e-4);
}

TEST(Dynamics, AGearboxLosesTorqueWhicheverWayThePowerFlows) {
  const Motor motor{.ratio = 10, .inertia = 0.01, .efficiency = 0.8};
  EXPECT_DOUBLE_EQ(motor.shaft_torque(8 + 3, 1, 3), 1 + 0.3);
  EXPECT_DOUBLE_EQ(motor.shaft_torque(8 + 3, -1, 3), 0.64 + 0.3);
}

TEST(Dynamics, TheFlywheelForALoneWeightIsTheTextbooks) {
  Task task = paper_task();
  task.loads = {.mass_per_length = 0, .links = {{{2, 0, 0.1}}}};
  EXPECT_NEAR(analyse(task, paper_sizes).flywheel, 2 * 9.81 * 0.2 / (0.02 * square(pi / 2)), 1e-3);
}

}  // namespace
}  // namespace heavyspot::linkage
