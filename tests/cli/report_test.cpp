#include <gmock/gmock.h>

#include "support/job_text.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;

const std::string finished_job =
    "title = '排风机 3 <b>Вентилятор</b> पंखा ใบพัด 송풍기'\n" + lag_against +
    "[[sensor]]\nname = 'محمل'\nunit = 'um'\n[[plane]]\nname = 'A'\nholes = 12\n" +
    run_table("readings = ['100 @ 0']") + run_table("weights.A = '1.5 g @ 90'\nreadings = ['85 @ 0']") +
    run_table("name = 'check'\nweights.A = '10 g @ 90'\nreadings = ['4 @ 0']");

std::string report_text(const std::string& job) {
  const ScratchFolder folder;
  const Outcome outcome =
      run_program({"report", folder.write("job.toml", job), "--output", folder.path("r.pdf")});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, testing::Not(HasSubstr("font-missing")));
  EXPECT_EQ(std::system(("pdftotext -layout " + folder.path("r.pdf")).c_str()), 0);
  return folder.read("r.txt");
}

TEST(Report, AnotherProgramReadsItsWordsBackInEveryScript) {
  const std::string text = report_text(finished_job);
  for (const char* words : {"排风机 3 <b>Вентилятор</b>", "송풍기", "against rotation from the mark",
                            "Plane A", "-96 %", "A: 10.0 g in hole 4 at 90", "Page 2"}) {
    EXPECT_THAT(text, HasSubstr(words));
  }
}

// 3 at 0° as found, and a gram adds 1: the trials read |3 + 2 at their angle|.
TEST(Report, AJobWithoutPhaseShowsItsCheckRunButNotItsLastTrial) {
  const std::string trials = "method = 'amplitude-only'\n" + lag_against +
                             "[[sensor]]\nname = 'x'\nunit = 'um'\n[[plane]]\nname = 'A'\n" +
                             run_table("readings = ['3']") +
                             run_table("weights.A = '2 g @ 0'\nreadings = ['5']") +
                             run_table("weights.A = '2 g @ 120'\nreadings = ['2.646']") +
                             run_table("weights.A = '2 g @ 240'\nreadings = ['2.646']");
  EXPECT_THAT(report_text(trials), testing::Not(HasSubstr("Measured before and after")));
  EXPECT_THAT(report_text(trials + run_table("weights.A = '2.7 g @ 180'\nreadings = ['0.3']")),
              testing::ContainsRegex("Weights fitted.*A: 2.70 g.*Measured before and after.*-90 %"));
}

TEST(Report, SaysWhenNoFontHasALetter) {
  const ScratchFolder folder;
  const std::string job = "title = \"\\U0010FFFA\"\n" + finished_job.substr(finished_job.find('\n'));
  EXPECT_THAT(run_program({"report", folder.write("job.toml", job), "--output", folder.path("r.pdf")}).err,
              HasSubstr("font-missing"));
}

TEST(Report, ARefusedJobLeavesAnEarlierReportAlone) {
  const ScratchFolder folder;
  EXPECT_EQ(run_program({"report", folder.write("job.toml", "format = 1"), "--output",
                         folder.write("r.pdf", "earlier"), "--force"})
                .status,
            2);
  EXPECT_EQ(folder.read("r.pdf"), "earlier");
}

}  // namespace
}  // namespace heavyspot
