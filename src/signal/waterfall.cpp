#include "signal/waterfall.h"

namespace heavyspot {

void Waterfall::add(Row row) {
  row.spectrum = peaks_up_to(row.spectrum, top_hz_, row.spectrum.amplitudes.size());
  rows_.push_back(std::move(row));
  if (rows_.size() > most_rows_) rows_.pop_front();
}

}  // namespace heavyspot
