#pragma once

#include "formats/csv_writer.h"
#include "formats/json.h"
#include "report/figure.h"
#include "views/cascade.h"
#include "views/diagnosis.h"
#include "views/levels.h"
#include "views/overall.h"
#include "views/shaft_path.h"

namespace heavyspot::views {

/// A view of two sensors at one station.
template <class View>
struct Paired {
  Probes probes;
  View view;
};

/// Each view of a subject in each of its forms.
template <class View>
struct Report {
  Subject subject;
  View view;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] Json json() const;
  [[nodiscard]] CsvTable csv() const;
  [[nodiscard]] Figure figure() const;
};

#define HEAVYSPOT_REPORT_OF(View)         \
  template <>                             \
  std::string Report<View>::text() const; \
  template <>                             \
  Json Report<View>::json() const;        \
  template <>                             \
  CsvTable Report<View>::csv() const;     \
  template <>                             \
  Figure Report<View>::figure() const;

HEAVYSPOT_REPORT_OF(Waveforms)
HEAVYSPOT_REPORT_OF(Spectra)
HEAVYSPOT_REPORT_OF(Paired<Spectra>)
HEAVYSPOT_REPORT_OF(Cascade)
HEAVYSPOT_REPORT_OF(Paired<Orbit>)
HEAVYSPOT_REPORT_OF(Paired<Centreline>)
HEAVYSPOT_REPORT_OF(Overall)
HEAVYSPOT_REPORT_OF(Diagnosis)

}  // namespace heavyspot::views
