#include "cli/linkage_commands.h"

#include "app/linkage_studies.h"
#include "cli/study_reply.h"
#include "core/text.h"
#include "report/linkage_reports.h"

namespace heavyspot {
namespace linkage {
namespace {

/// A file that an option may ask for. It is checked before the work, and appears only if the work succeeds.
class WantedFile {
 public:
  WantedFile(const Arguments& arguments, const std::string& option, Overwrite overwrite) {
    if (arguments.has(option)) file_.emplace(arguments.at(option), overwrite);
  }
  void write(const std::function<std::string()>& bytes) {
    if (!file_) return;
    file_->append(bytes());
    file_->finish();
  }

 private:
  std::optional<NewFile> file_;
};

struct Exports {
  explicit Exports(const Arguments& arguments)
      : cam(arguments, "--cam", arguments.overwrite()),
        animation(arguments, "--animation", Overwrite::allow) {
    if (arguments.has("--animation") && extension_of(arguments.at("--animation")) != ".svg")
      throw BadInput(code::bad_value, "--animation: end the name in .svg");
  }
  void write(const Analysis& analysis) {
    cam.write([&] { return to_csv(csv_of(analysis.cam)); });
    animation.write([&] { return animation_of(analysis); });
  }

  WantedFile cam;
  WantedFile animation;
};

template <class Enum>
auto one_of(const std::vector<std::string>& names) {
  return [&names](const std::string& text) { return static_cast<Enum>(choose(text, names)); };
}

auto whole_from(long least, long most) {
  return [=](const std::string& text) { return parse_whole_number(text, least, most); };
}

Reply run_analyse(const Arguments& arguments, const Progress& /*progress*/) {
  Exports exports(arguments);
  Analysis analysis = analyse_linkage(load_linkage(arguments.at("FILE")));
  exports.write(analysis);
  return reply_with_study(std::move(analysis));
}

Reply run_design(const Arguments& arguments, const Progress& progress) {
  Exports exports(arguments);
  WantedFile output(arguments, "--output", arguments.overwrite());
  LinkageFile file = load_linkage(arguments.at("FILE"));
  DesignOptions& options = file.design;
  options.mode = arguments.find("--mode", one_of<SearchMode>(search_mode_names)).value_or(options.mode);
  options.aim = arguments.find("--objective", one_of<Aim>(aim_names)).value_or(options.aim);
  options.seed = arguments.find("--seed", whole_from(0, most_seed)).value_or(options.seed);
  const Design found = design_linkage(file, progress);
  exports.write(found.analysis);
  output.write([&] { return designed_file(file, found, arguments.at("--output")); });
  Reply reply = reply_with_study(found);
  reply.warnings = found.analysis.warnings;
  return reply;
}

Reply run_learn(const Arguments& arguments, const Progress& progress) {
  LinkageFile file = load_linkage(arguments.at("FILE"));
  LearningOptions& options = file.learning;
  if (arguments.has("--law")) options.laws = arguments.all("--law", one_of<Law>(law_names));
  options.servo_only = options.servo_only || arguments.has("--servo-only");
  if (arguments.has("--log")) {
    for (const std::string option : {"--trials", "--rate", "--save-log"}) {
      if (arguments.has(option))
        throw BadInput(code::bad_value, option + " is for a simulation: leave it out with --log");
    }
    return reply_with_study(
        learn_from_logs(file, arguments.all("--log", [](const std::string& text) { return Path(text); })));
  }
  options.trials =
      static_cast<int>(arguments.find("--trials", whole_from(1, most_trials)).value_or(options.trials));
  if (const auto rate = arguments.find(
          "--rate", [](const std::string& text) { return parse_positive(text, Dimension::frequency); }))
    options.rate = rate;
  WantedFile log(arguments, "--save-log", arguments.overwrite());
  Learning learning = simulate_linkage(file, progress);
  log.write([&] { return simulated_log(learning); });
  return reply_with_study(std::move(learning));
}

}  // namespace
}  // namespace linkage

std::vector<Command> linkage_commands() {
  const Option file{"FILE", "A linkage file", Option::Kind::required};
  const Option cam{"--cam", "Write the cam table to a CSV file: angle, slope and curvature"};
  const Option animation{"--animation", "Draw the linkage in motion to FILE.svg"};
  std::vector<Command> commands{
      {.name = "linkage analyse",
       .summary = "Whether a five-bar linkage can trace a path, and its motion, motors and accuracy",
       .example = "examples/linkage/paper.toml --cam cam.csv --animation linkage.svg",
       .options = {file, cam, animation},
       .run = linkage::run_analyse},
      {.name = "linkage design",
       .summary = "The sizes, within their ranges, that ask least of the servo",
       .example = "examples/linkage/paper.toml --output best.toml",
       .options = {file,
                   {"--objective", "rms-acceleration (default), peak-acceleration, rms-torque or peak-power"},
                   {"--mode", "dense (default), or paper for its genetic algorithm on 20 points"},
                   {"--seed", "Of the search. Default: 1"},
                   {"--output", "Write a linkage file with the sizes found"},
                   cam,
                   animation},
       .run = linkage::run_design},
      {.name = "linkage learn",
       .summary = "Simulate learning control, or make the next feed-forward table from a logged trial",
       .example = "examples/linkage/paper.toml --law pd --law exponential-d --plot trials.svg",
       .options = {file,
                   {"--law", "model-inverse (default), pd or exponential-d; repeats", Option::Kind::repeated},
                   {"--trials", "How many to simulate. Default: 6"},
                   {"--rate", "The simulated controller's sample rate, such as \"1 kHz\""},
                   {"--servo-only", "The crank keeps its own speed, and only the servo learns",
                    Option::Kind::flag},
                   {"--save-log", "Write the first simulated trial as a log"},
                   {"--log",
                    "A machine's logged trial; repeats, oldest first. --csv then writes the next table",
                    Option::Kind::repeated}},
       .run = linkage::run_learn}};
  for (Command& command : commands) command.plots = command.tabulates = true;
  return commands;
}

}  // namespace heavyspot
