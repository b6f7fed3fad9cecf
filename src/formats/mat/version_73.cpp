#include <dlfcn.h>
#include <fmt/core.h>
#include <hdf5.h>

#include <algorithm>
#include <array>
#include <mutex>

#include "formats/encoding.h"
#include "formats/mat/arrays.h"

/// A function of the HDF5 library, by the declaration in its header.
#define HEAVYSPOT_HDF5(name) reinterpret_cast<decltype(&(name))>(hdf5_symbol(#name))

namespace heavyspot::mat {
namespace {

/// HDF5 brings in curl and its ciphers, which would slow the start of every command if it were linked.
void* hdf5_symbol(const char* name) {
  static void* const library = dlopen(HEAVYSPOT_HDF5_LIBRARY, RTLD_LAZY);
  void* symbol = library != nullptr ? dlsym(library, name) : nullptr;
  if (symbol != nullptr) return symbol;
  throw BadInput(code::bad_file,
                 "a MAT 7.3 file needs " HEAVYSPOT_HDF5_LIBRARY ": run scripts/setup, or save with -v7");
}

hid_t hdf5_type(const char* name) { return *static_cast<hid_t*>(hdf5_symbol(name)); }

template <class Result>
Result hdf5_checked(Result result) {
  if (result >= 0) return result;
  throw BadInput(code::bad_file, "this MAT 7.3 file is damaged or cut short: copy or save it again");
}

class Handle {
 public:
  explicit Handle(hid_t id) : id_(hdf5_checked(id)), release_(HEAVYSPOT_HDF5(H5Idec_ref)) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { release_(id_); }
  operator hid_t() const { return id_; }

 private:
  hid_t id_;
  int (*release_)(hid_t);
};

bool has_attribute(hid_t object, const char* name) { return HEAVYSPOT_HDF5(H5Aexists)(object, name) > 0; }

std::string class_of(hid_t object) {
  if (!has_attribute(object, "MATLAB_class")) return "";
  const Handle attribute(HEAVYSPOT_HDF5(H5Aopen)(object, "MATLAB_class", H5P_DEFAULT));
  const Handle type(HEAVYSPOT_HDF5(H5Aget_type)(attribute));
  const Handle space(HEAVYSPOT_HDF5(H5Aget_space)(attribute));
  std::array<char, 256> name{};
  if (HEAVYSPOT_HDF5(H5Tget_size)(type) >= name.size() || HEAVYSPOT_HDF5(H5Tis_variable_str)(type) > 0 ||
      HEAVYSPOT_HDF5(H5Sget_simple_extent_npoints)(space) != 1) {
    return "";
  }
  hdf5_checked(HEAVYSPOT_HDF5(H5Aread)(attribute, type, name.data()));
  return as_utf8(name.data());
}

/// A dataset, whose sides HDF5 lists in the reverse of MATLAB's order.
class Dataset {
 public:
  explicit Dataset(hid_t id) : id_(id), space_(HEAVYSPOT_HDF5(H5Dget_space)(id)), sides_(H5S_MAX_RANK) {
    sides_.resize(hdf5_checked(HEAVYSPOT_HDF5(H5Sget_simple_extent_dims)(space_, sides_.data(), nullptr)));
    const Handle layout(HEAVYSPOT_HDF5(H5Dget_create_plist)(id));
    if (HEAVYSPOT_HDF5(H5Pget_external_count)(layout) != 0 ||
        HEAVYSPOT_HDF5(H5Pget_layout)(layout) == H5D_VIRTUAL)
      throw BadInput(code::bad_file, "it keeps data in other files: load it in MATLAB and save it again");
    constexpr double best_compression = 1100;  // Of deflate
    if (shape().elements > best_compression * HEAVYSPOT_HDF5(H5Dget_storage_size)(id)) {
      throw BadInput(code::bad_file,
                     fmt::format("its header claims {:.0f} values that the file does not hold: save "
                                 "it again",
                                 shape().elements));
    }
  }

  [[nodiscard]] Shape shape() const { return Shape({sides_.rbegin(), sides_.rend()}); }

  template <class Value>
  [[nodiscard]] std::vector<Value> whole(const char* type) const {
    require_at_most(static_cast<std::size_t>(shape().elements), 100'000, "variables, fields and cells");
    std::vector<Value> values(static_cast<std::size_t>(shape().elements));
    hdf5_checked(HEAVYSPOT_HDF5(H5Dread)(id_, hdf5_type(type), H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()));
    return values;
  }

  /// Copies a matrix a slab at a time, as its chunks may be compressed and may span the channels.
  std::vector<columns::StoredSamples> unpack(FileBytes& scratch, const Progress& progress) const {
    const Shape all = shape();
    const bool is_by_rows = all.rows < all.columns;
    const auto along = is_by_rows ? std::ranges::find(sides_, all.length())
                                  : std::find(sides_.rbegin(), sides_.rend(), all.length()).base() - 1;
    const std::size_t axis = along - sides_.begin();
    const std::size_t slab = (1U << 22U) / all.channels();
    std::vector<columns::StoredSamples> stored(all.channels(), columns::StoredSamples(scratch));
    std::vector<double> values;
    for (std::vector<hsize_t> start(sides_.size()), size = sides_; start[axis] < all.length();
         start[axis] += slab) {
      const std::size_t count = size[axis] = std::min<std::size_t>(slab, all.length() - start[axis]);
      values.resize(count * all.channels());
      hdf5_checked(HEAVYSPOT_HDF5(H5Sselect_hyperslab)(space_, H5S_SELECT_SET, start.data(), nullptr,
                                                       size.data(), nullptr));
      const Handle memory(
          HEAVYSPOT_HDF5(H5Screate_simple)(static_cast<int>(size.size()), size.data(), nullptr));
      hdf5_checked(HEAVYSPOT_HDF5(H5Dread)(id_, hdf5_type("H5T_NATIVE_DOUBLE_g"), memory, space_, H5P_DEFAULT,
                                           values.data()));
      const std::size_t offset =
          scratch.append({reinterpret_cast<const char*>(values.data()), values.size() * 8});
      for (std::size_t c = 0; c < stored.size(); ++c) {
        stored[c].append({.offset = offset + 8 * (is_by_rows ? c : c * count),
                          .count = count,
                          .stride = 8 * (is_by_rows ? stored.size() : 1)});
      }
      progress("Unpacking", 1.0 * start[axis] / all.length());
    }
    return stored;
  }

  [[nodiscard]] bool has_sides() const { return !sides_.empty(); }

 private:
  hid_t id_;
  Handle space_;
  std::vector<hsize_t> sides_;
};

H5T_class_t values_of(hid_t dataset) {
  return HEAVYSPOT_HDF5(H5Tget_class)(Handle(HEAVYSPOT_HDF5(H5Dget_type)(dataset)));
}

bool is_dataset(hid_t object) { return HEAVYSPOT_HDF5(H5Iget_type)(object) == H5I_DATASET; }

class Hdf5Reader {
 public:
  explicit Hdf5Reader(const Progress& progress) : progress_(progress) {}

  /// Only plain links are followed: others may lead to other files.
  void read_members(hid_t group, const std::optional<Place>& place) {
    H5G_info_t info{};
    hdf5_checked(HEAVYSPOT_HDF5(H5Gget_info)(group, &info));
    require_at_most(info.nlinks, 10'000, "fields in a struct");
    for (hsize_t i = 0; i < info.nlinks; ++i) {
      std::array<char, 256> name{};
      hdf5_checked(HEAVYSPOT_HDF5(H5Lget_name_by_idx)(group, ".", H5_INDEX_NAME, H5_ITER_INC, i, name.data(),
                                                      name.size(), H5P_DEFAULT));
      H5L_info_t link{};
      hdf5_checked(HEAVYSPOT_HDF5(H5Lget_info)(group, name.data(), &link, H5P_DEFAULT));
      if (name[0] == '#' || link.type != H5L_TYPE_HARD) continue;
      const Handle member(HEAVYSPOT_HDF5(H5Oopen)(group, name.data(), H5P_DEFAULT));
      const std::string field = as_utf8(name.data());
      // In an array of structs, each field is a list of references with no class.
      if (place && is_dataset(member) && class_of(member).empty() && values_of(member) == H5T_REFERENCE) {
        follow(member,
               [&](std::size_t index, std::size_t count) { return place->field(field, index, count); });
      } else {
        read_value(member, place ? place->field(field, 0, 1) : Place::variable(field));
      }
    }
  }

  Contents contents;

 private:
  void follow(hid_t list, const std::function<Place(std::size_t, std::size_t)>& place_of) {
    const auto references = Dataset(list).whole<hobj_ref_t>("H5T_STD_REF_OBJ_g");
    for (std::size_t i = 0; i < references.size(); ++i) {
      read_value(Handle(HEAVYSPOT_HDF5(H5Rdereference2)(list, H5P_DEFAULT, H5R_OBJECT, &references[i])),
                 place_of(i, references.size()));
    }
  }

  void read_value(hid_t object, const Place& place) {
    contents.meet(place);
    const std::string kind = class_of(object);
    if (has_attribute(object, "MATLAB_empty")) return;
    if (has_attribute(object, "MATLAB_sparse")) return contents.pass_over(place, "sparse");
    if (has_attribute(object, "MATLAB_object_decode")) return contents.pass_over(place, kind);
    if (!is_dataset(object))
      return kind == "struct" ? read_members(object, place) : contents.pass_over(place, kind);
    const H5T_class_t values = values_of(object);
    if (values == H5T_REFERENCE)
      return follow(object, [&](std::size_t i, std::size_t) { return place.element(i); });
    if (values != H5T_INTEGER && values != H5T_FLOAT) return contents.pass_over(place, "complex");
    const Dataset dataset(object);
    const Shape shape = dataset.shape();
    if (kind == "char") {
      if (shape.elements <= longest_text)
        contents.add_text(place, shape.rows, dataset.whole<double>("H5T_NATIVE_DOUBLE_g"));
    } else if (dataset.has_sides() && contents.admits(place, shape)) {
      contents.arrays.push_back({place, dataset.unpack(scratch_, progress_)});
    }
  }

  const Progress& progress_;
  FileBytes scratch_ = FileBytes::scratch();
};

}  // namespace

Contents read_version_73(const Path& path, const Progress& progress) {
  constexpr unsigned read_only = 0;
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);
  hdf5_checked(HEAVYSPOT_HDF5(H5open)());
  HEAVYSPOT_HDF5(H5Eset_auto2)(H5E_DEFAULT, nullptr, nullptr);
  Hdf5Reader reader(progress);
  reader.read_members(Handle(HEAVYSPOT_HDF5(H5Fopen)(path.c_str(), read_only, H5P_DEFAULT)), std::nullopt);
  return std::move(reader.contents);
}

}  // namespace heavyspot::mat
