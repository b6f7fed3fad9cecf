#include "balance/run_up/envelope.h"

#include <algorithm>

#include "core/conventions.h"
#include "core/vector_code.h"

namespace heavyspot::run_up {

constexpr Index lanes = 8;
// Single precision is ample for measurements, and doubles the speed.
using Floats [[gnu::vector_size(32)]] = float;

struct alignas(32) RealPack {
  Floats value;
};

struct alignas(32) Pack {
  Floats re;
  Floats im;

  [[nodiscard]] Phasor lane(Index l) const { return {re[l], im[l]}; }
};

[[gnu::always_inline]] inline Pack operator+(const Pack& a, const Pack& b) {
  return {a.re + b.re, a.im + b.im};
}
[[gnu::always_inline]] inline Pack operator-(const Pack& a, const Pack& b) {
  return {a.re - b.re, a.im - b.im};
}
[[gnu::always_inline]] inline Pack operator*(float a, const Pack& b) { return {a * b.re, a * b.im}; }
[[gnu::always_inline]] inline Pack operator*(const Pack& a, const Pack& b) {
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}
[[gnu::always_inline]] inline Pack times(float re, float im, const Pack& b) {
  return {re * b.re - im * b.im, re * b.im + im * b.re};
}

using RowMajorFloats = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// For each eight steps, one to a lane: matrices stored row by row.
struct Envelope::Factors {
  Index size = 0;
  RowMajorFloats mass;
  std::unique_ptr<RealPack[]> damping;
  std::unique_ptr<Pack[]> triangles;  ///< L below the diagonal, U above it, and one over U's diagonal on it
};

namespace {

void add_supports(const Dynamics& dynamics, Index first_step, Index n, RealPack* damping, Pack* stiffness) {
  for (const auto& [stretch, springs] : dynamics.supports) {
    RealPack own[2][4];
    for (Index l = 0; l < lanes; ++l) {
      const Dynamics::Spring& spring = springs[std::min(first_step + l, std::ssize(springs) - 1)];
      for (Index e = 0; e < 4; ++e) {
        own[0][e].value[l] = static_cast<float>(spring.stiffness(e / 2, e % 2));
        own[1][e].value[l] = static_cast<float>(spring.damping(e / 2, e % 2));
      }
    }
    for (Index i = 0; i < n / 2; ++i) {
      for (Index j = 0; j < n / 2 && stretch(i) != 0; ++j) {
        const auto weight = static_cast<float>(stretch(i) * stretch(j));
        for (Index e = 0; e < 4 && weight != 0; ++e) {
          const Index at = (2 * i + e / 2) * n + 2 * j + e % 2;
          stiffness[at].re += weight * own[0][e].value;
          damping[at].value += weight * own[1][e].value;
        }
      }
    }
  }
}

/// The dynamic stiffness of a damped rotor is definite once turned by the phase of s, so it needs no
/// pivoting.
HEAVYSPOT_VECTOR_CLONES void factorise(Index n, Pack* matrix) {
  for (Index k = 0; k < n; ++k) {
    const Pack* upper = matrix + k * n;
    const Floats size = upper[k].re * upper[k].re + upper[k].im * upper[k].im;
    const Pack inverse{upper[k].re / size, -upper[k].im / size};
    matrix[k * n + k] = inverse;
    for (Index i = k + 1; i < n; ++i) {
      Pack* row = matrix + i * n;
      const Pack factor = row[k] * inverse;
      row[k] = factor;
      for (Index j = k + 1; j < n; ++j) {
        row[j].re = row[j].re - factor.re * upper[j].re + factor.im * upper[j].im;
        row[j].im = row[j].im - factor.re * upper[j].im - factor.im * upper[j].re;
      }
    }
  }
}

HEAVYSPOT_VECTOR_CLONES void factorise_steps(const Dynamics& dynamics, const std::vector<Step>& steps,
                                             Envelope::Factors& factors) {
  const Index n = factors.size;
  const RowMajorFloats at_rest = dynamics.at_rest.damping.cast<float>();
  const RowMajorFloats gyroscopic = dynamics.gyroscopic.cast<float>();
  const RowMajorFloats stiffness = dynamics.at_rest.stiffness.cast<float>();
  for (Index first = 0; first < std::ssize(steps); first += lanes) {
    RealPack* damping = &factors.damping[first / lanes * n * n];
    Pack* matrix = &factors.triangles[first / lanes * n * n];
    Pack s{};
    for (Index l = 0; l < lanes; ++l) {
      const Step& step = steps[std::min(first + l, std::ssize(steps) - 1)];
      s.re[l] = static_cast<float>(step.now);
      s.im[l] = static_cast<float>(step.speed);
    }
    const Pack s_squared = s * s;
    for (Index e = 0; e < n * n; ++e) {
      damping[e].value = at_rest.data()[e] + gyroscopic.data()[e] * s.im;
      matrix[e] = factors.mass.data()[e] * s_squared;
      matrix[e].re += stiffness.data()[e];
    }
    add_supports(dynamics, first, n, damping, matrix);
    for (Index e = 0; e < n * n; ++e)
      matrix[e] = matrix[e] + Pack{s.re * damping[e].value, s.im * damping[e].value};
    factorise(n, matrix);
  }
}

void set_loads(std::span<const Load> loads, Index step, std::vector<Pack>& force) {
  const Index n = std::ssize(force);
  std::ranges::fill(force, Pack{});
  for (Index l = 0; l < std::ssize(loads); ++l) {
    const auto& [shape, history] = loads[l];
    for (Index i = 0; i < n; ++i) {
      const Phasor value = shape.size() == 0 ? history(i, step) : shape(i / 2) * history(i % 2, step);
      force[i].re[l] = static_cast<float>(value.real());
      force[i].im[l] = static_cast<float>(value.imag());
    }
  }
}

/// The response to eight loads, one to a lane.
class March {
 public:
  explicit March(const Envelope::Factors& factors)
      : force(factors.size),
        factors_(factors),
        n_(factors.size),
        z_(n_),
        p_(n_),
        carried_(n_),
        earlier_{z_, z_},
        motion_{z_, z_, z_} {}

  std::vector<Pack> force;

  [[nodiscard]] const std::vector<Pack>& motion(int derivative) const { return motion_[derivative]; }

  [[gnu::always_inline]] void advance(const Step& step, Index k) {
    const auto now = static_cast<float>(step.now);
    const auto speed = static_cast<float>(step.speed);
    const auto last = static_cast<float>(step.last);
    const auto before = static_cast<float>(step.before);
    for (Index i = 0; i < n_; ++i) {
      z_[i] = last * motion_[0][i] - before * earlier_[0][i];
      p_[i] = last * motion_[1][i] - before * earlier_[1][i];
      carried_[i] = times(now, speed, z_[i]) + p_[i];
    }
    earlier_[0].swap(motion_[0]);
    earlier_[1].swap(motion_[1]);
    const Index start = k / lanes * n_ * n_;
    if (now != 0) add_momentum(&factors_.damping[start], k % lanes);
    solve(&factors_.triangles[start], k % lanes);
    for (Index i = 0; i < n_; ++i) {
      motion_[1][i] = times(now, speed, motion_[0][i]) - z_[i];
      motion_[2][i] = times(now, speed, motion_[1][i]) - p_[i];
    }
    if (now == 0) earlier_ = {motion_[0], motion_[1]};
  }

 private:
  /// Two rows at a time, as there is an even number, to keep the multipliers busy.
  [[gnu::always_inline]] void add_momentum(const RealPack* damping, Index lane) {
    const float* mass = factors_.mass.data();
    for (Index i = 0; i < n_; i += 2) {
      Pack sums[4] = {force[i], force[i + 1]};
      for (Index j = 0; j < n_; ++j) {
        sums[0] = sums[0] + mass[i * n_ + j] * carried_[j];
        sums[1] = sums[1] + mass[(i + 1) * n_ + j] * carried_[j];
        sums[2] = sums[2] + damping[i * n_ + j].value[lane] * z_[j];
        sums[3] = sums[3] + damping[(i + 1) * n_ + j].value[lane] * z_[j];
      }
      force[i] = sums[0] + sums[2];
      force[i + 1] = sums[1] + sums[3];
    }
  }

  [[gnu::always_inline]] void solve(const Pack* triangles, Index lane) {
    Pack* x = motion_[0].data();
    const auto entry_times = [&](Index i, Index j, const Pack& value) __attribute__((always_inline)) {
      return times(triangles[i * n_ + j].re[lane], triangles[i * n_ + j].im[lane], value);
    };
    // Rows i and i + 1 times x, from one column up to another.
    const auto products = [&](Index i, Index from, Index to) __attribute__((always_inline)) {
      Pack sums[4] = {};
      for (Index j = from; j < to; ++j) {
        sums[0] = sums[0] + triangles[i * n_ + j].re[lane] * x[j];
        sums[1] = sums[1] + triangles[i * n_ + j].im[lane] * x[j];
        sums[2] = sums[2] + triangles[(i + 1) * n_ + j].re[lane] * x[j];
        sums[3] = sums[3] + triangles[(i + 1) * n_ + j].im[lane] * x[j];
      }
      return std::array{sums[0] + Pack{-sums[1].im, sums[1].re}, sums[2] + Pack{-sums[3].im, sums[3].re}};
    };
    for (Index i = 0; i < n_; i += 2) {
      const auto known = products(i, 0, i);
      x[i] = force[i] - known[0];
      x[i + 1] = force[i + 1] - known[1] - entry_times(i + 1, i, x[i]);
    }
    for (Index i = n_ - 2; i >= 0; i -= 2) {
      const auto known = products(i, i + 2, n_);
      x[i + 1] = entry_times(i + 1, i + 1, x[i + 1] - known[1]);
      x[i] = entry_times(i, i, x[i] - known[0] - entry_times(i, i + 1, x[i + 1]));
    }
  }

  const Envelope::Factors& factors_;
  Index n_;
  std::vector<Pack> z_, p_, carried_;
  std::array<std::vector<Pack>, 2> earlier_;
  std::array<std::vector<Pack>, 3> motion_;
};

HEAVYSPOT_VECTOR_CLONES void read_eight(const Envelope::Factors& factors, const Timeline& timeline,
                                        std::span<const Load> loads, const std::vector<Readout>& readouts,
                                        Eigen::Ref<ComplexMatrix> rows, EnvelopeMotion* motion) {
  const Index steps = std::ssize(timeline.steps);
  std::vector<Pack> readings(readouts.size() * steps);
  March march(factors);
  for (Index k = 0; k < steps; ++k) {
    set_loads(loads, k, march.force);
    march.advance(timeline.steps[k], k);
    for (Index r = 0; r < std::ssize(readouts); ++r) {
      const std::vector<Pack>& state = march.motion(readouts[r].derivative);
      Pack sum{};
      for (Index i = 0; i < factors.size; ++i)
        sum = sum + static_cast<float>(readouts[r].weights(i)) * state[i];
      readings[r * steps + k] = sum;
    }
    for (int d = 0; motion && d < 3; ++d) {
      for (Index i = 0; i < factors.size; ++i) (*motion)[d](i, k) = march.motion(d)[i].lane(0);
    }
  }
  Index row = 0;
  for (Index r = 0; r < std::ssize(readouts); ++r) {
    for (const auto& [first, weights] : timeline.windows) {
      Pack sum{};
      for (Index k = 0; k < std::ssize(weights); ++k)
        sum = sum + weights[k] * readings[r * steps + first + k];
      for (Index l = 0; l < rows.cols(); ++l) rows(row, l) = sum.lane(l);
      ++row;
    }
  }
}

}  // namespace

Envelope::Envelope(const Dynamics& dynamics, const Timeline& timeline) : timeline_(&timeline) {
  const Index n = dynamics.gyroscopic.rows();
  const Index entries = (std::ssize(timeline.steps) + lanes - 1) / lanes * n * n;
  Factors factors{n, dynamics.at_rest.mass.cast<float>(), std::make_unique_for_overwrite<RealPack[]>(entries),
                  std::make_unique_for_overwrite<Pack[]>(entries)};
  factorise_steps(dynamics, timeline.steps, factors);
  factors_ = std::make_shared<Factors>(std::move(factors));
}

ComplexMatrix Envelope::read(std::span<const Load> loads, const std::vector<Readout>& readouts,
                             EnvelopeMotion* motion) const {
  ComplexMatrix rows(readouts.size() * timeline_->windows.size(), loads.size());
  if (motion) motion->fill(ComplexMatrix(factors_->size, timeline_->steps.size()));
  for (Index first = 0; first < rows.cols(); first += lanes) {
    const Index count = std::min(lanes, rows.cols() - first);
    read_eight(*factors_, *timeline_, loads.subspan(first, count), readouts, rows.middleCols(first, count),
               first == 0 ? motion : nullptr);
  }
  return rows;
}

}  // namespace heavyspot::run_up
