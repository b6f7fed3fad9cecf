#include "formats/chart/model_file.h"

#include <fmt/core.h>

#include <cmath>

#include "core/text.h"
#include "formats/chart/versioned_json.h"

namespace heavyspot::chart {
namespace {

constexpr int model_format = 1;
constexpr const char* model_kind = "chart-model";

void require_sound(bool holds, std::string_view key) {
  if (!holds) throw BadInput(code::bad_file, fmt::format("'{}' is damaged: fit the chart again", key));
}

Json list_json(const Vector& values) { return std::vector<double>(values.begin(), values.end()); }

Vector list_from(const Json& json, std::string_view key, std::size_t size) {
  const std::vector<double> values = json.at(key);
  require_sound(values.size() == size, key);
  return Eigen::Map<const Vector>(values.data(), std::ssize(values));
}

Json scaling_json(const Scaling& scaling) {
  return {{"name", scaling.name},
          {"power", scaling.transform.power},
          {"origin", scaling.transform.origin},
          {"offset", scaling.offset},
          {"scale", scaling.scale}};
}

Scaling scaling_from(const Json& json) {
  Scaling scaling{
      json.at("name"), {json.at("power"), json.at("origin")}, json.at("offset"), json.at("scale")};
  require_sound(std::isnormal(scaling.scale), "scale");
  return scaling;
}

Json error_json(const HeldOutError& error) {
  return {{"rms_percent", 100 * error.rms},
          {"worst_percent", 100 * error.worst},
          {"worst_at", list_json(error.worst_at)}};
}

HeldOutError error_from(const Json& json, std::size_t inputs) {
  return {json.at("rms_percent").get<double>() / 100, json.at("worst_percent").get<double>() / 100,
          list_from(json, "worst_at", inputs)};
}

Accuracy accuracy_from(const Json& json, std::size_t inputs) {
  Accuracy accuracy{.points = error_from(json.at("points_left_out"), inputs),
                    .overshoot = json.at("overshoot_percent").get<double>() / 100};
  if (!json.at("full_scale").is_null()) accuracy.full_scale = json.at("full_scale").get<double>();
  if (!json.at("curves_left_out").is_null()) accuracy.curves = error_from(json.at("curves_left_out"), inputs);
  return accuracy;
}

Json band_json(const Band& band) {
  Json curves = Json::array();
  for (const CurveEnds& curve : band.curves) {
    Json hats = Json::array();
    for (const Hat& hat : curve.hats) hats.push_back({hat.below, hat.at, hat.above});
    curves.push_back({{"start", curve.start}, {"end", curve.end}, {"parameters", hats}});
  }
  return {{"along", band.along}, {"across", band.across}, {"curves", curves}};
}

Band band_from(const Json& json, Index inputs) {
  Band band{json.at("along"), json.at("across")};
  require_sound(band.along >= 0 && band.along < inputs, "along");
  for (const Index k : band.across) require_sound(k >= 0 && k < inputs, "across");
  for (const Json& curve : json.at("curves")) {
    CurveEnds& ends = band.curves.emplace_back(CurveEnds{curve.at("start"), curve.at("end")});
    for (const Json& three : curve.at("parameters")) {
      const Hat& hat = ends.hats.emplace_back(Hat{three.at(0), three.at(1), three.at(2)});
      require_sound(hat.below < hat.at && hat.at < hat.above, "parameters");
    }
    require_sound(ends.hats.size() == band.across.size(), "parameters");
  }
  require_sound(!band.curves.empty(), "curves");
  return band;
}

Model model_from(const Json& json) {
  Model model{.output = scaling_from(json.at("output"))};
  learn::RadialNetwork& network = model.network;
  for (const Json& input : json.at("inputs")) {
    model.inputs.push_back(scaling_from(input));
    network.kernels.push_back(
        static_cast<learn::Kernel>(choose(input.at("kernel").get<std::string>(), learn::kernel_names)));
  }
  const Index inputs = std::ssize(model.inputs);
  require_sound(inputs >= 1 && inputs <= learn::most_radial_inputs, "inputs");
  const Json& units = json.at("units");
  require_sound(units.is_array() && !units.empty(), "units");
  network.bias = json.at("bias");
  network.centres.resize(units.size(), inputs);
  network.weights.resize(units.size());
  for (Index i = 0; i < network.weights.size(); ++i) {
    network.centres.row(i) = list_from(units[i], "centre", inputs);
    network.weights(i) = units[i].at("weight");
  }
  for (const Json& band : json.at("domain")) model.domain.bands.push_back(band_from(band, inputs));
  require_sound(!model.domain.bands.empty(), "domain");
  model.accuracy = accuracy_from(json.at("accuracy"), inputs);
  return model;
}

}  // namespace

Json accuracy_json(const Accuracy& accuracy) {
  return {{"full_scale", or_null(accuracy.full_scale)},
          {"points_left_out", error_json(accuracy.points)},
          {"curves_left_out", accuracy.curves ? error_json(*accuracy.curves) : Json()},
          {"overshoot_percent", 100 * accuracy.overshoot}};
}

std::string model_text(const Model& model) {
  Json json{{"format", model_format}, {"kind", model_kind}};
  const learn::RadialNetwork& network = model.network;
  for (std::size_t k = 0; k < model.inputs.size(); ++k) {
    json["inputs"].push_back(scaling_json(model.inputs[k]));
    json["inputs"].back()["kernel"] = learn::kernel_names[static_cast<std::size_t>(network.kernels[k])];
  }
  json["output"] = scaling_json(model.output);
  json["accuracy"] = accuracy_json(model.accuracy);
  for (const Band& band : model.domain.bands) json["domain"].push_back(band_json(band));
  json["bias"] = network.bias;
  for (Index i = 0; i < network.weights.size(); ++i)
    json["units"].push_back({{"centre", list_json(network.centres.row(i))}, {"weight", network.weights(i)}});
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Model read_model(const Path& path) {
  Model model;
  read_versioned(path, model_kind, model_format, [&](const Json& json) { model = model_from(json); });
  return model;
}

}  // namespace heavyspot::chart
