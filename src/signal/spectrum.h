#pragma once

#include <memory>
#include <span>
#include <vector>

struct kiss_fftr_state;

namespace heavyspot {

/// Line k lies at k × `step_hz`.
struct Spectrum {
  double step_hz = 0;
  std::vector<double> amplitudes;  ///< Zero to peak: a sine on a line reads its own amplitude there
};

/// Takes spectra through a Hann window of one length, without the mean.
class SpectrumAnalyser {
 public:
  /// Needs a `length` of at least four.
  SpectrumAnalyser(std::size_t length, double rate_hz);

  [[nodiscard]] std::size_t length() const { return window_.size(); }
  /// More samples than `length` are cut into segments that overlap by half, whose powers are averaged.
  [[nodiscard]] Spectrum operator()(std::span<const float> samples);

 private:
  double rate_hz_;
  int padded_;
  std::unique_ptr<kiss_fftr_state, void (*)(void*)> plan_;
  std::vector<float> window_;
};

/// The lines up to `top_hz`, in at most `most_lines` even groups that each keep their peak.
[[nodiscard]] Spectrum peaks_up_to(const Spectrum& spectrum, double top_hz, std::size_t most_lines);

/// With segments as long as the record, up to `longest_segment`. Needs at least four samples.
[[nodiscard]] Spectrum amplitude_spectrum(std::span<const float> samples, double rate_hz,
                                          std::size_t longest_segment = 1 << 16);

}  // namespace heavyspot
