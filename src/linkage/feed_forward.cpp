#include "linkage/feed_forward.h"

#include "core/errors.h"
#include "core/statistics.h"
#include "core/units.h"

namespace heavyspot::linkage {

std::vector<Joints> low_passed(std::vector<Joints> samples, double cutoff_over_rate) {
  // Whittaker's smoother: (I + λ DᵀD) y = x, with D the second difference, by LDLᵀ on five diagonals. The
  // factors are long doubles, as λ reaches 1e13 for a fast controller on a slow crank.
  const std::size_t count = samples.size();
  const long double weight = 1 / square(square(2 * std::sin(pi * std::min(cutoff_over_rate, 0.5))));
  struct Row {
    long double diagonal = 1;
    long double next = 0;
    long double second = 0;
  };
  std::vector<Row> rows(count);
  for (std::size_t i = 0; i + 2 < count; ++i) {
    rows[i] = {rows[i].diagonal + weight, rows[i].next - 2 * weight, weight};
    rows[i + 1] = {rows[i + 1].diagonal + 4 * weight, -2 * weight, 0};
    rows[i + 2].diagonal += weight;
  }
  rows.resize(count + 2);
  samples.resize(count + 2);
  for (std::size_t i = 0; i < count; ++i) {
    const Row row = rows[i];
    rows[i] = {row.diagonal, row.next / row.diagonal, row.second / row.diagonal};
    rows[i + 1].diagonal -= rows[i].next * row.next;
    rows[i + 1].next -= rows[i].next * row.second;
    rows[i + 2].diagonal -= rows[i].second * row.second;
    samples[i + 1] = samples[i + 1] - static_cast<double>(rows[i].next) * samples[i];
    samples[i + 2] = samples[i + 2] - static_cast<double>(rows[i].second) * samples[i];
  }
  for (std::size_t i = count; i-- > 0;) {
    samples[i] = static_cast<double>(1 / rows[i].diagonal) * samples[i] -
                 static_cast<double>(rows[i].next) * samples[i + 1] -
                 static_cast<double>(rows[i].second) * samples[i + 2];
  }
  samples.resize(count);
  return samples;
}

double usual_cutoff(double period, double rate) { return std::min(60 / period, rate / 8); }

FeedForward::FeedForward(const Mechanism& links, const Dynamics& model, std::vector<Jet<Joints>> wanted,
                         double interval)
    : links_(links), model_(model), wanted_(std::move(wanted)), interval_(interval) {
  modelled_.reserve(wanted_.size());
  for (const Jet<Joints>& motion : wanted_) modelled_.push_back(torque_for(motion));
}

Joints FeedForward::torque_for(const Jet<Joints>& motion) const {
  const auto pose = links_.assemble(motion.value);
  if (!pose) {
    throw CannotAnswer(code::model_mismatch,
                       "the trial passes through angles at which these links cannot meet: check the lengths, "
                       "and the zero of each angle");
  }
  return model_.terms(*pose, motion.first).torque(motion.second);
}

std::vector<Joints> FeedForward::next(Law law, std::vector<Joints> errors, std::span<const Joints> torques,
                                      std::optional<double> cutoff_hz, Start start) const {
  const std::size_t count = wanted_.size();
  std::vector<Joints> extra(count);
  for (std::size_t i = 0; i < count; ++i) extra[i] = torques[i] - modelled_[i];
  // Both are filtered before the errors are differenced, which at the ends would leave the encoder's noise.
  if (cutoff_hz) {
    const double cutoff = *cutoff_hz * interval_;
    const auto mirrored =
        static_cast<std::size_t>(start == Start::on_the_cam ? std::min(count - 1.0, 3 / cutoff) : 0);
    // A torque belongs to the middle of its interval, and an error to the start.
    for (const auto& [values, skipped] : {std::pair(&extra, 0), std::pair(&errors, 1)}) {
      std::vector<Joints> padded(values->rend() - skipped - mirrored, values->rend() - skipped);
      padded.insert(padded.end(), values->begin(), values->end());
      padded = low_passed(std::move(padded), cutoff);
      values->assign(padded.begin() + mirrored, padded.end());
    }
  }
  std::vector<Joints> feed = extra;
  if (law == Law::model_inverse) {
    for (std::size_t i = 1; i + 2 < count; ++i) {
      const Jet<Joints>& wanted = wanted_[i];
      const Jet<Joints> actual{
          wanted.value - 0.5 * (errors[i] + errors[i + 1]),
          wanted.first - 1 / interval_ * (errors[i + 1] - errors[i]),
          wanted.second -
              0.5 / square(interval_) * (errors[i + 2] - errors[i + 1] - errors[i] + errors[i - 1])};
      // That acceleration is the mean over three held torques, in these shares.
      feed[i] = 0.25 * (extra[i - 1] + 2 * extra[i] + extra[i + 1]) + modelled_[i] - torque_for(actual);
    }
    feed[0] = 2 * feed[1] - feed[2];
    feed[count - 1] = feed[count - 2] = feed[count - 3];
  }
  for (std::size_t i = 0; i < count; ++i) feed[i] = feed[i] + modelled_[i];
  return feed;
}

}  // namespace heavyspot::linkage
