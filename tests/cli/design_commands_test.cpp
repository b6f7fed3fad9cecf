#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <cstdlib>

#include "core/text.h"
#include "core/units.h"
#include "gear/agma.h"
#include "support/program.h"
#include "support/scratch_folder.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;

class DesignCommands : public testing::Test {
 protected:
  ScratchFolder folder;
  const std::string model = folder.path("model.json");

  Outcome fit(const std::string& points, std::vector<std::string> more = {}) {
    more.insert(more.begin(), {"chart", "fit", points, "--output", model, "--force", "--json"});
    return run_program(more);
  }
  double value_at(const std::string& place) {
    return run_program({"chart", "eval", model, "--at", place, "--json"}).json().at("values")[0];
  }

  /// The numbers that a command prints, a line each, with NaN for anything else.
  std::vector<double> printed_by(const std::string& command) {
    EXPECT_EQ(std::system(fmt::format("cd '{}' && ({}) >printed.txt", folder.path(""), command).c_str()), 0)
        << command;
    const std::string text = folder.read("printed.txt");
    std::vector<double> numbers;
    for (const std::string_view line : split(trim(text), '\n'))
      numbers.push_back(line.find_first_of("0123456789") == std::string_view::npos ? NAN
                                                                                   : parse_number(line));
    return numbers;
  }

  /// Runs each export of the last fit on `places`, some of them outside the chart.
  void expect_exports_to_agree(const std::string& function, const std::vector<std::string>& places) {
    const std::string queries = folder.write("places.csv", fmt::format("{}\n", fmt::join(places, "\n")));
    const Json wanted = run_program({"chart", "eval", model, queries, "--json"}).json().at("values");
    const auto expect_same = [&](const std::vector<double>& got, const char* what) {
      ASSERT_EQ(got.size(), wanted.size()) << what;
      for (std::size_t i = 0; i < got.size(); ++i) {
        EXPECT_EQ(std::isnan(got[i]), wanted[i].is_null()) << what << " at " << places[i];
        if (wanted[i].is_null()) continue;
        EXPECT_NEAR(got[i] / wanted[i].get<double>(), 1, 1e-5) << what << " at " << places[i];
      }
    };
    const auto exported = [&](const char* name) {
      return run_program({"chart", "export", model, "--output", folder.path(name), "--force"});
    };
    for (const char* name : {"fit.c", "fit.py", "fit.xlsx"}) ASSERT_EQ(exported(name).status, 0);

    std::string calls;
    for (const std::string& place : places)
      calls += fmt::format("printf(\"%.17g\\n\", {}({}));", function, place);
    folder.write("main.c", "#include <stdio.h>\n#include \"fit.c\"\nint main(void) {" + calls + "}\n");
    expect_same(printed_by("cc -std=c99 -pedantic -Wall -Werror -DCHART_SELF_TEST fit.c -lm && ./a.out && cc "
                           "main.c -lm && ./a.out"),
                "C");
    folder.write("main.py", fmt::format("import fit\nfor line in open('places.csv'):\n  try: "
                                        "print(fit.{}(*map(float, line.split(','))))\n"
                                        "  except ValueError: print('outside')\n",
                                        function));
    expect_same(printed_by("python3 fit.py && python3 main.py"), "Python");

    const std::size_t inputs = split(places[0], ',').size();
    const auto column = [&](const char* file, std::size_t number) {
      return printed_by(fmt::format(
          "LC_ALL=C ssconvert --recalc {} out.csv 2>/dev/null && tail -n +2 out.csv | cut -d, -f{}", file,
          number));
    };
    const std::vector<double> computed = column("fit.xlsx", inputs + 1);
    EXPECT_THAT(computed,
                testing::Pointwise(testing::DoubleNear(1e-5),
                                   printed_by(fmt::format("tail -n +2 out.csv | cut -d, -f{}", inputs + 2))));
    ASSERT_EQ(exported("fit.txt").status, 0);
    std::string sheet = "a,b,c\n";
    for (std::size_t i = 0; i < places.size(); ++i) {
      std::string formula(trim(folder.read("fit.txt")));
      for (const char letter : {'A', 'B', 'C'})
        formula = replace_all(formula, fmt::format("{}2", letter), fmt::format("{}{}", letter, i + 2));
      sheet += fmt::format("{},\"{}\"\n", places[i], formula);
    }
    folder.write("cells.csv", sheet);
    expect_same(column("cells.csv", inputs + 1), "the cell's formula");
  }
};

TEST_F(DesignCommands, EachExportOfTheDynamicFactorGivesTheModelsValues) {
  ASSERT_EQ(fit("examples/charts/dynamic-factor.csv",
                {"--plot", folder.path("fit.svg"), "--csv", folder.path("fit.csv")})
                .status,
            0);
  EXPECT_NEAR(value_at("0.1, 6.5"), gear::AgmaCurve(6.5)(0.1), 5e-4);
  expect_exports_to_agree("chart_kv",
                          {"0,6", "50,6", "0.1,6.5", "17.9,11.5", "17.92,11.5", "-1,8", "5,12.01", "16,12"});
}

TEST_F(DesignCommands, ExportsOfRoughChartsWithThreeInputsAgreeToo) {
  std::string table = "x,p */,q,\"y\\\"\n";
  for (int i = 0; i < 108; ++i) {
    const double x = i % 12 - 4.0;
    const int p = i / 12 % 3;
    const int q = i / 36 + 1;
    table += fmt::format("{},{},{},{}\n", x, p, q, std::abs(x - 2.3 * p) + 5 * q);
  }
  ASSERT_EQ(fit(folder.write("rough.csv", table)).status, 0);
  expect_exports_to_agree("chart_y", {"-4,0,1", "3.3,1.5,2.2", "3,1,3.1", "16,1,2"});
}

TEST_F(DesignCommands, FitsTheOtherExampleCharts) {
  ASSERT_EQ(fit("examples/charts/friction.csv").status, 0);
  EXPECT_NEAR(value_at("3e5, 0.002"), 0.024025, 1e-4);
  EXPECT_THAT(run_program({"chart", "export", model, "--output", folder.path("long.txt")}).err,
              HasSubstr("export a workbook"));
  ASSERT_EQ(fit("examples/charts/effectiveness-wpd.csv").status, 0);
  EXPECT_NEAR(value_at("2, 0.6"), 0.75393, 0.003);
  ASSERT_EQ(fit("examples/charts/scan/chart.json").status, 0);
  for (int accuracy = 6; accuracy <= 12; ++accuracy) {
    for (const double speed : {0.0, 0.3, 2.0, 9.0, 16.0})
      EXPECT_NEAR(value_at(fmt::format("{}, {}", speed, accuracy)), gear::AgmaCurve(accuracy)(speed), 0.005)
          << speed;
  }
  EXPECT_EQ(run_program({"chart", "eval", model, "--at", "30, 12"}).status, 3);
}

TEST_F(DesignCommands, ReadsPointsAndGearsFromWorkbooks) {
  for (const std::string name : {"charts/friction", "gears/list"}) {
    const std::string table = "examples/" + name + ".csv";
    const std::string workbook = folder.path("saved.xlsx");
    ASSERT_EQ(std::system(fmt::format("LC_ALL=C ssconvert {} '{}' 2>/dev/null", table, workbook).c_str()), 0);
    const auto answer = [&](const std::string& path) {
      return name.starts_with("charts") ? fit(path).json().at("inputs")
                                        : run_program({"gear", "kv", path, "--json"}).json();
    };
    EXPECT_EQ(answer(workbook), answer(table));
  }
}

TEST_F(DesignCommands, RefusesANewerOrDamagedModel) {
  fit("examples/charts/friction.csv");
  const std::string text = folder.read("model.json");
  const auto error_with = [&](const char* from, const char* to) {
    return run_program({"chart", "eval", folder.write("other.json", replace_all(text, from, to)), "--at",
                        "1e5, 0.001"})
        .err;
  };
  EXPECT_THAT(error_with("\"format\": 1", "\"format\": 2"), HasSubstr("install a newer one"));
  EXPECT_THAT(error_with("\"along\": 0", "\"along\": 7"), HasSubstr("'along' is damaged"));
  EXPECT_THAT(error_with("\"bias\"", "\"base\""), HasSubstr("bad-file"));
}

TEST_F(DesignCommands, ReadsAModelOfTheFirstFormat) {
  std::filesystem::copy_file("tests/cli/samples/chart-model-1.json", model);
  EXPECT_NEAR(value_at("2, 0.6"), 0.75393, 0.003);
}

TEST_F(DesignCommands, RatesTheExampleGearsAloneAndAsATable) {
  const Json alone =
      run_program({"gear", "kv", "examples/gears/blower.toml", "--json", "--plot", folder.path("kv.svg")})
          .json();
  const Outcome listed =
      run_program({"gear", "kv", "examples/gears/list.csv", "--json", "--csv", folder.path("kv.csv")});
  EXPECT_EQ(listed.json().at("gears")[1].at("methods"), alone.at("methods"));
  EXPECT_EQ(listed.json().at("gears")[3].at("methods")[0].at("refusal").at("code"), "out-of-range");
  EXPECT_THAT(folder.read("kv.csv"),
              testing::StartsWith("name,speed_m_s,kv_agma,kv_iso_b,kv_iso_c,kv_network,"));
  EXPECT_EQ(run_program({"gear", "kv", "examples/gears/blower.toml", "--speed", "40 m/s", "--method", "agma"})
                .status,
            3);
  EXPECT_THAT(run_program({"gear", "kv", "--speed", "10", "--accuracy", "8"}).err,
              HasSubstr("--speed: '10' is not a speed"));
}

}  // namespace
}  // namespace heavyspot
