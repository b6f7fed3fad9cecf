#pragma once

#include <optional>
#include <string>
#include <vector>

namespace heavyspot {

struct Alarm {
  enum class Kind { vibration, overspeed };

  Kind kind = Kind::vibration;
  std::string channel;
  std::string unit;  ///< "mm/s rms" or "rpm"
  double limit = 0;
  double highest = 0;
  bool is_active = true;
  std::optional<double> acknowledged_at;  ///< The highest value then
};

/// An alarm stays on the list until it has both passed and been acknowledged, so that a brief one is not
/// missed.
class Alarms {
 public:
  /// Compares `reading.highest`, the value now, with its limit.
  void check(const Alarm& reading);
  /// Takes every alarm as passed, until a reading says otherwise.
  void end_all();
  void acknowledge();
  [[nodiscard]] const std::vector<Alarm>& all() const { return alarms_; }

 private:
  void drop_settled();

  std::vector<Alarm> alarms_;
};

}  // namespace heavyspot
