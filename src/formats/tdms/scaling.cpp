#include "formats/tdms/scaling.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"

namespace heavyspot::tdms {
namespace {

using columns::Scaling;

constexpr std::size_t most_scales = 64;

double needed_number(const Properties& properties, const std::string& name) {
  if (const auto value = properties.number(name)) return *value;
  throw BadInput(code::bad_file, name + " is missing");
}

std::vector<double> needed_list(const Properties& properties, const std::string& name) {
  const double size = properties.number(name + "_Size").value_or(4);
  std::vector<double> values;
  do {
    values.push_back(needed_number(properties, fmt::format("{}[{}]", name, values.size())));
  } while (values.size() < size);
  return values;
}

/// The coefficients start with the constant.
Scaling polynomial(std::vector<double> coefficients) {
  if (coefficients.size() > 32) throw BadInput(code::bad_file, "its polynomial has over 32 terms");
  return [coefficients = std::move(coefficients)](std::span<double> values) {
    for (double& value : values) {
      double sum = coefficients.back();
      for (std::size_t k = coefficients.size() - 1; k > 0; --k) sum = sum * value + coefficients[k - 1];
      value = sum;
    }
  };
}

Scaling looked_up(std::vector<double> from, std::vector<double> to) {
  if (from.front() > from.back()) {
    std::ranges::reverse(from);
    std::ranges::reverse(to);
  }
  if (from.size() != to.size() || from.size() < 2 || !std::ranges::is_sorted(from))
    throw BadInput(code::bad_file, "its table is out of order");
  return [from = std::move(from), to = std::move(to)](std::span<double> values) {
    for (double& value : values) {
      const std::size_t k = std::upper_bound(from.begin() + 1, from.end() - 1, value) - from.begin();
      const double share = std::clamp((value - from[k - 1]) / (from[k] - from[k - 1]), 0.0, 1.0);
      value = to[k - 1] + share * (to[k] - to[k - 1]);
    }
  };
}

std::string type_of_scale(const Properties& properties, std::size_t scale) {
  return properties.text(fmt::format("NI_Scale[{}]_Scale_Type", scale));
}

}  // namespace

std::size_t scales_in(const Properties& properties) {
  if (properties.text("NI_Scaling_Status") == "scaled") return 0;
  if (const auto count = properties.number("NI_Number_Of_Scales"))
    return *count > 0 ? static_cast<std::size_t>(std::min<double>(*count, most_scales)) : 0;
  std::size_t count = properties.texts.empty() ? 0 : most_scales;
  while (count > 0 && type_of_scale(properties, count - 1).empty()) --count;
  return count;
}

std::vector<Scaling> scaling_chain(const Properties& properties, bool is_from_device) {
  std::vector<Scaling> chain;
  for (std::size_t scale = scales_in(properties); scale-- > 0;) {
    const std::string type = type_of_scale(properties, scale);
    if (type.empty() && is_from_device) break;  // The device's own scaler, which gives the raw numbers
    const std::string prefix = fmt::format("NI_Scale[{}]_{}_", scale, type);
    if (type == "Linear") {
      chain.push_back(polynomial(
          {needed_number(properties, prefix + "Y_Intercept"), needed_number(properties, prefix + "Slope")}));
    } else if (type == "Polynomial") {
      chain.push_back(polynomial(needed_list(properties, prefix + "Coefficients")));
    } else if (type == "Table") {
      chain.push_back(looked_up(needed_list(properties, prefix + "Pre_Scaled_Values"),
                                needed_list(properties, prefix + "Scaled_Values")));
    } else if (type != "AdvancedAPI") {
      throw BadInput(code::bad_file, "it needs a scale of the kind " + in_quotes(type));
    }
    const double source = properties.number(prefix + "Input_Source").value_or(-1);
    if (!(source >= 0 && source < 0xFFFFFFFF)) break;
    if (source >= scale) throw BadInput(code::bad_file, "its scales feed one another");
    scale = static_cast<std::size_t>(source) + 1;
  }
  std::ranges::reverse(chain);
  return chain;
}

}  // namespace heavyspot::tdms
