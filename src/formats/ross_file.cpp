#include "formats/ross_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/text.h"
#include "formats/ross_entry.h"

namespace heavyspot {
namespace {

Json as_json(const TomlValue& value) {
  if (value.is_text()) return value.text();
  // Through its text, since a field that is never used may hold nan.
  if (value.is_number()) return std::strtod(value.text().c_str(), nullptr);
  if (!value.is_list() && !value.is_table()) return value.boolean();
  Json all = value.is_list() ? Json::array() : Json::object();
  if (value.is_list()) {
    for (const TomlValue& item : value.items()) all.push_back(as_json(item));
  } else {
    for (const auto& [key, item] : value.entries()) all[key] = as_json(item);
  }
  return all;
}

[[noreturn]] void refuse_unmodelled(std::string_view what, std::string_view remedy) {
  throw BadInput(code::not_modelled, fmt::format("Heavyspot does not model {}: {}", what, remedy));
}

/// Every key is "<class>_<tag>".
struct RossElement {
  std::string key;
  std::string kind;
  std::string tag;
  RossEntry entry;
};

/// "shaft", "disc", "mass", "bearing" or "seal". Refuses every other class.
std::string kind_of(const std::string& ross_class, const RossEntry& entry) {
  const std::string name = replace_all(ross_class, "6DoF", "");
  if (name == "ShaftElement") return "shaft";
  if (name == "DiskElement") return "disc";
  if (name == "PointMass") return "mass";
  if (name.starts_with("Gear")) refuse_unmodelled("gears", "save one shaft alone, with the gear as a disk");
  if (name.starts_with("Coupling")) {
    refuse_unmodelled("couplings", "save one shaft alone, with its half of the coupling as a disk");
  }
  if (!entry.has("kxx"))
    refuse_unmodelled(fmt::format("a {}", ross_class), "remove it, or replace it by a bearing");
  return name.find("Seal") == std::string::npos ? "bearing" : "seal";
}

ShaftSection section_from(const RossElement& element) {
  const RossEntry& entry = element.entry;
  const RossEntry material(entry.at("material"));
  const std::string method = entry.text("shear_method_calc", "cowper");
  ShaftSection section{
      .name = element.tag,
      .length = entry.number("L"),
      .diameter = {entry.number("odl"), entry.number("odr", entry.number("odl"))},
      .bore = {entry.number("idl"), entry.number("idr", entry.number("idl"))},
      .material = {material.number("rho"), material.number("E"), material.number("G_s")},
      .shear = entry.flag("shear_effects") ? static_cast<Shear>(choose(method, shear_names)) : Shear::none,
      .rotary_inertia = entry.flag("rotary_inertia"),
      .gyroscopic = entry.flag("gyroscopic"),
      .axial_force = entry.number("axial_force", 0),
      .torque = entry.number("torque", 0),
      .mass_damping = entry.number("alpha", 0),
      .stiffness_damping = entry.number("beta", 0)};
  check_section(section);
  return section;
}

class RossReader {
 public:
  explicit RossReader(const Json& file) {
    const std::string version = RossEntry(file).text("ross_version", "1");
    is_version_3_ = std::strtol(version.c_str(), nullptr, 10) >= 3;
    for (const auto& [key, fields] : file.items()) {
      if (key == "ross_version" || key.starts_with('_')) continue;
      at_place(in_quotes(key), [&, &key = key, &fields = fields] { take(key, RossEntry(fields)); });
    }
    rotor_.keeps_mesh = true;
    std::ranges::stable_sort(elements_, {},
                             [](const RossElement& element) { return element.entry.node("n"); });
    read_all("shaft", &RossReader::add_section);
    if (rotor_.sections.empty())
      throw BadInput(code::bad_rotor, "it has no ShaftElement: save a whole rotor");
    read_all("disc", &RossReader::add_disc);
    read_all("mass", &RossReader::add_point_mass);
    read_all("bearing", &RossReader::add_support);
    read_all("seal", &RossReader::add_support);
    if (has_rotor_damping()) spread_rotor_damping();
  }

  [[nodiscard]] const Rotor& rotor() const { return rotor_; }

 private:
  [[nodiscard]] bool has_rotor_damping() const { return mass_damping_ != 0 || stiffness_damping_ != 0; }

  /// Damping of the whole rotor takes the place of each element's, and acts on all but the supports.
  void spread_rotor_damping() {
    for (ShaftSection& section : rotor_.sections) {
      section.mass_damping = mass_damping_;
      section.stiffness_damping = stiffness_damping_;
    }
    for (Disc& disc : rotor_.discs) disc.mass_damping = mass_damping_;
    for (Pedestal& pedestal : rotor_.pedestals) pedestal.mass_damping = mass_damping_;
  }

  void take(const std::string& key, const RossEntry& entry) {
    if (key == "parameters") {
      mass_damping_ = entry.number("alpha", 0);
      stiffness_damping_ = entry.number("beta", 0);
      if (entry.has("modal_damping_ratio") && !has_rotor_damping()) {
        refuse_unmodelled("modal_damping_ratio", "give the damping to the bearings, or as alpha and beta");
      }
      return;
    }
    const std::size_t split_at = key.find('_');
    const std::string tag = split_at == std::string::npos ? key : key.substr(split_at + 1);
    elements_.push_back({key, kind_of(key.substr(0, split_at), entry), tag, entry});
    static_cast<void>(entry.node("n"));
  }

  void read_all(std::string_view kind, void (RossReader::*add)(const RossElement&)) {
    for (const RossElement& element : elements_) {
      if (element.kind == kind) at_place(in_quotes(element.key), [&] { (this->*add)(element); });
    }
  }

  void add_section(const RossElement& element) {
    ShaftSection section = section_from(element);
    const std::size_t node = element.entry.node("n");
    if (node >= nodes_.size()) {
      refuse_unmodelled("coaxial or multiple rotors",
                        fmt::format("no shaft element leads to node {}. Save one shaft alone", node));
    }
    section.start = nodes_[node];
    if (node + 1 == nodes_.size()) nodes_.push_back(section.end());
    if (std::abs(section.end() - nodes_[node + 1]) > 1e-5 * section.length) {
      throw BadInput(code::bad_rotor,
                     fmt::format("it is {:g} m long and another element at node {} is {:g} m: "
                                 "layers must have one length",
                                 section.length, node, nodes_[node + 1] - nodes_[node]));
    }
    rotor_.sections.push_back(section);
  }

  [[nodiscard]] double position_of(std::size_t node) const {
    if (node < nodes_.size()) return nodes_[node];
    throw BadInput(code::bad_rotor, fmt::format("node {} is off the shaft, whose last node is {}, and has no "
                                                "PointMass to make it a pedestal",
                                                node, nodes_.size() - 1));
  }

  void add_disc(const RossElement& element) {
    const RossEntry& entry = element.entry;
    rotor_.discs.push_back({element.tag, position_of(entry.node("n")), entry.number("m"), entry.number("Ip"),
                            entry.number("Id")});
  }

  void add_point_mass(const RossElement& element) {
    const RossEntry& entry = element.entry;
    const auto along = [&](const char* field) { return entry.number(entry.has(field) ? field : "m"); };
    const Eigen::Vector2d mass(along("mx"), along("my"));
    const std::size_t node = entry.node("n");
    if (node < nodes_.size()) {
      if (mass.x() != mass.y()) refuse_unmodelled("a mass on the shaft with mx unlike my", "make it a disk");
      rotor_.discs.push_back({element.tag, nodes_[node], mass.x()});
      return;
    }
    const auto [pedestal, is_new] = pedestals_.emplace(node, rotor_.pedestals.size());
    if (is_new) rotor_.pedestals.push_back({element.tag});
    rotor_.pedestals[pedestal->second].mass += mass;
  }

  void add_support(const RossElement& element) {
    const RossEntry& entry = element.entry;
    Support support{element.tag, element.kind == "seal" ? Support::Kind::seal : Support::Kind::bearing};
    support.coefficients = entry.coefficients(is_version_3_);
    std::size_t upper = entry.node("n");
    if (entry.has("n_link")) {
      std::size_t lower = entry.node("n_link");
      if (lower < nodes_.size()) std::swap(upper, lower);
      if (!pedestals_.contains(lower)) {
        static_cast<void>(position_of(lower));
        refuse_unmodelled("a bearing between two shaft nodes, as in a coaxial rotor", "save one shaft alone");
      }
      support.on = pedestals_.at(lower);
    }
    if (pedestals_.contains(upper)) {
      support.carries = pedestals_.at(upper);
    } else {
      support.position = position_of(upper);
    }
    rotor_.supports.push_back(support);
  }

  bool is_version_3_ = false;
  double mass_damping_ = 0;
  double stiffness_damping_ = 0;
  std::vector<RossElement> elements_;
  std::vector<double> nodes_{0};
  std::map<std::size_t, std::size_t> pedestals_;  ///< By node
  Rotor rotor_;
};

}  // namespace

bool is_ross_file(const TomlValue& file) {
  return std::ranges::any_of(file.entries(), [](const auto& entry) {
    return entry.first == "ross_version" || entry.first.find("Element") != std::string::npos;
  });
}

Rotor read_ross_toml(const TomlValue& file) {
  const Json whole = as_json(file);
  return at_place(file.place(), [&] { return RossReader(whole).rotor(); });
}

Rotor read_ross_json(const std::string& text, const Path& path) {
  return at_place(path.string(), [&] {
    try {
      return RossReader(Json::parse(text)).rotor();
    } catch (const Json::exception& error) {
      throw BadInput(code::bad_file, fmt::format("this is not JSON as ROSS saves it ({})", error.what()));
    }
  });
}

}  // namespace heavyspot
