#include "cli/recording_options.h"

#include "core/text.h"

namespace heavyspot {

std::vector<Option> with_reading_options(std::vector<Option> own) {
  for (const RecordingChoice& choice : recording_choices())
    own.push_back(
        {choice.flag(), choice.help, choice.repeats ? Option::Kind::repeated : Option::Kind::value});
  return own;
}

std::vector<Option> options_for_recording(std::vector<Option> own) {
  own.insert(own.begin(),
             {"FILE", "A recording: CSV, WAV, FLAC, UFF, TDMS, LVM, MAT or xlsx", Option::Kind::required});
  own.push_back({"--with", "A file of more channels, recorded at the same time; may be repeated",
                 Option::Kind::repeated});
  return with_reading_options(std::move(own));
}

RecordingOptions recording_options(const Arguments& arguments) {
  RecordingOptions options{.with =
                               arguments.all("--with", [](const std::string& typed) { return Path(typed); })};
  for (const RecordingChoice& choice : recording_choices()) {
    for (const std::string& typed :
         arguments.all(choice.flag(), [](const std::string& same) { return same; }))
      at_place(choice.flag(), [&] { choice.take(typed, options); });
  }
  return options;
}

std::vector<Option> options_for_tracking(std::vector<Option> own) {
  own.push_back({"--keyphase", "The tach's channel, by name or number; found if left out"});
  own.push_back({"--edge", "rising (the default) or falling"});
  own.push_back({"--pulses-per-turn", "If the tach gives more than one"});
  return options_for_recording(std::move(own));
}

VectorsOptions tracking_options(const Arguments& arguments) {
  VectorsOptions options{.recording = recording_options(arguments),
                         .speed = arguments.find("--speed", [](std::string_view typed) {
                           return Speed{parse_positive(typed, Dimension::speed)};
                         })};
  if (arguments.has("--keyphase")) options.keyphase_channel = arguments.at("--keyphase");
  options.keyphase.edge =
      arguments
          .find("--edge", [](std::string_view typed) { return static_cast<Edge>(choose(typed, edge_names)); })
          .value_or(Edge::rising);
  options.keyphase.pulses_per_turn =
      arguments
          .find("--pulses-per-turn",
                [](std::string_view typed) {
                  return parse_whole_number(typed, 1, KeyphaseOptions::most_pulses_per_turn);
                })
          .value_or(1);
  return options;
}

}  // namespace heavyspot
