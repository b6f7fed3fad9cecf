#include "acquire/monitor/alarms.h"

#include <algorithm>

namespace heavyspot {

void Alarms::check(const Alarm& reading) {
  constexpr double passed_below = 0.97;  // So that a value at the limit is one alarm and not many
  constexpr double worse_above =
      1.25;  // So that an acknowledgement does not cover a machine that is getting worse
  const double value = reading.highest;
  const auto alarm = std::ranges::find_if(alarms_, [&](const Alarm& known) {
    return known.kind == reading.kind && known.channel == reading.channel;
  });
  if (alarm == alarms_.end()) {
    if (value > reading.limit) alarms_.push_back(reading);
    return;
  }
  alarm->is_active = value > reading.limit * (alarm->is_active ? passed_below : 1);
  alarm->limit = reading.limit;
  alarm->highest = std::max(alarm->highest, value);
  if (value > worse_above * alarm->acknowledged_at.value_or(value)) alarm->acknowledged_at.reset();
  drop_settled();
}

void Alarms::end_all() {
  for (Alarm& alarm : alarms_) alarm.is_active = false;
  drop_settled();
}

void Alarms::acknowledge() {
  for (Alarm& alarm : alarms_) alarm.acknowledged_at = alarm.highest;
  drop_settled();
}

void Alarms::drop_settled() {
  std::erase_if(alarms_, [](const Alarm& alarm) { return alarm.acknowledged_at && !alarm.is_active; });
}

}  // namespace heavyspot
