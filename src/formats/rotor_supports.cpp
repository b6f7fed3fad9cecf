#include "formats/rotor_supports.h"

#include <fmt/core.h>

#include "core/text.h"
#include "formats/job_terms.h"
#include "formats/rotor_file.h"

namespace heavyspot {
namespace {

/// Beside any real shaft this is rigid, and it leaves the equations well conditioned.
constexpr double rigid_stiffness = 1e13;

/// One value for all the speeds, or a list with one for each.
std::vector<double> read_by_speed(const TomlValue& typed, Dimension dimension, std::size_t speeds) {
  std::vector<double> values;
  for (const TomlValue& item : typed.items()) {
    const bool rigid = dimension == Dimension::stiffness && lower(item.text()) == "rigid";
    values.push_back(rigid ? rigid_stiffness : item.si(dimension));
  }
  if (values.size() == 1) values.resize(speeds, values.front());
  if (values.size() != speeds) {
    typed.fail(
        fmt::format("this list has {} values, and a list needs one for each of 'speeds'. For values "
                    "that differ by direction write {{ xx = \"...\", yy = \"...\" }}",
                    values.size()));
  }
  return values;
}

/// Reads one of the three matrices into every row. Returns whether it was given.
bool read_matrix(const TomlValue& entry, std::string_view key, Dimension dimension,
                 Eigen::Matrix2d Coefficients::*matrix, std::vector<Coefficients>& rows) {
  const auto typed = entry.find(key);
  if (!typed) return false;
  const auto fill = [&](const TomlValue& values, int row, int column) {
    const std::vector<double> by_speed = read_by_speed(values, dimension, rows.size());
    for (std::size_t k = 0; k < rows.size(); ++k) {
      // A seal's film can push the shaft off centre, so only the plain form is held to be positive.
      if (by_speed[k] < 0 && !typed->is_table()) values.fail("this cannot be negative: check its sign");
      (rows[k].*matrix)(row, column) = by_speed[k];
    }
  };
  fill(typed->is_table() ? typed->at("xx") : *typed, 0, 0);
  fill(typed->is_table() ? typed->at("yy") : *typed, 1, 1);
  if (!typed->is_table()) return true;
  if (const auto xy = typed->find("xy")) fill(*xy, 0, 1);
  if (const auto yx = typed->find("yx")) fill(*yx, 1, 0);
  return true;
}

Support read_support(const TomlValue& entry, std::string name, const std::vector<std::string>& pedestals) {
  Support support{std::move(name)};
  std::vector<double> speeds;
  for (const TomlValue& speed : entry.list("speeds")) speeds.push_back(speed.si(Dimension::speed));
  std::vector<Coefficients> rows(std::max<std::size_t>(speeds.size(), 1));
  support.stiffness_given =
      read_matrix(entry, "stiffness", Dimension::stiffness, &Coefficients::stiffness, rows);
  support.damping_given = read_matrix(entry, "damping", Dimension::damping, &Coefficients::damping, rows);
  read_matrix(entry, "added_mass", Dimension::mass, &Coefficients::mass, rows);
  const auto interpolation = entry.find("interpolation");
  const Interpolation between =
      interpolation ? interpolation->choice<Interpolation>(interpolation_names) : Interpolation::monotone;
  support.coefficients = at_place(entry.place(), [&] { return CoefficientTable(speeds, rows, between); });
  if (const auto on = entry.find("on")) {
    if (pedestals.empty()) on->fail("the file has no pedestal: add a [[pedestal]] of this name");
    support.on = on->index_in(pedestals);
  }
  return support;
}

Eigen::Vector2d read_pedestal_mass(const TomlValue& typed) {
  const auto along = [&](const char* axis) {
    return (typed.is_table() ? typed.at(axis) : typed).positive_si(Dimension::mass);
  };
  return {along("x"), along("y")};
}

}  // namespace

std::string read_entry_name(const TomlValue& entry, std::string_view kind, std::size_t index) {
  const auto name = entry.find("name");
  return name ? name->text() : fmt::format("{} {}", kind, index + 1);
}

double read_not_negative(const TomlValue& table, std::string_view key, Dimension dimension) {
  const auto typed = table.find(key);
  if (!typed) return 0;
  const double value = typed->si(dimension);
  if (value < 0) typed->fail(fmt::format("{} cannot be negative", in_quotes(typed->text())));
  return value;
}

void read_supports(const TomlValue& file, Rotor& rotor) {
  const std::vector<TomlValue> pedestals = file.list("pedestal");
  const std::vector<std::string> names = read_names(pedestals);
  for (const auto& [key, kind] :
       {std::pair{"bearing", Support::Kind::bearing}, {"seal", Support::Kind::seal}}) {
    std::size_t count = 0;
    for (const TomlValue& entry : file.list(key)) {
      Support& support =
          rotor.supports.emplace_back(read_support(entry, read_entry_name(entry, key, count++), names));
      support.kind = kind;
      support.position = read_position(entry.at("position"), rotor);
      support.housing_mass = read_not_negative(entry, "housing_mass", Dimension::mass);
      // A seal with no stiffness has none; a bearing's is merely unknown.
      support.stiffness_given = support.stiffness_given || kind == Support::Kind::seal;
    }
  }
  for (std::size_t i = 0; i < pedestals.size(); ++i) {
    rotor.pedestals.push_back({names[i], read_pedestal_mass(pedestals[i].at("mass")),
                               read_not_negative(pedestals[i], "mass_damping", Dimension::speed)});
    rotor.supports.emplace_back(read_support(pedestals[i], names[i], names)).carries = i;
  }
}

}  // namespace heavyspot
