#include "app/report_job.h"

#include "app/balance_job.h"
#include "report/job_document.h"

namespace heavyspot {

JobReport report_job(const Path& path, const std::string& about, const Progress& progress) {
  constexpr Code font_missing{"font-missing"};
  auto [job, result] = balance_job(path, progress);
  Document document = job_document(job, result);
  if (!about.empty()) document.subtitle = about + "\n" + document.subtitle;
  Pdf pdf = to_pdf(document);
  if (pdf.lacks_letters) {
    result.warnings.push_back({font_missing,
                               "some letters are printed as boxes: install a font for their script, such as "
                               "one of the Noto fonts"});
  }
  return {std::move(pdf.bytes), std::move(result.warnings)};
}

}  // namespace heavyspot
