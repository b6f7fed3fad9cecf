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

TEST(Report, AnotherProgramReadsItsWordsBackInEveryScript) {
  const ScratchFolder folder;
  const Outcome outcome =
      run_program({"report", folder.write("job.toml", finished_job), "--output", folder.path("r.pdf")});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, testing::Not(HasSubstr("font-missing")));
  ASSERT_EQ(std::system(("pdftotext -layout " + folder.path("r.pdf")).c_str()), 0);
  for (const char* words : {"排风机 3 <b>Вентилятор</b>", "송풍기", "against rotation from the mark",
                            "Plane A", "-96 %", "A: 10.0 g in hole 4 at 90", "Page 2"}) {
    EXPECT_THAT(folder.read("r.txt"), HasSubstr(words));
  }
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
