cmake_minimum_required(VERSION 3.25)
project(heavyspot VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

include(cmake/toolchain.cmake)
include(cmake/libraries.cmake)
include(cmake/layers.cmake)
include(GoogleTest)
enable_testing()

heavyspot_layer(core USES fmt::fmt Eigen3::Eigen PRIVATE FastFloat::fast_float)

heavyspot_layer(signal USES core PRIVATE PkgConfig::kissfft)

heavyspot_layer(learn USES core)

heavyspot_layer(chart USES learn)

heavyspot_layer(gear USES chart)

heavyspot_layer(rotor USES signal)

heavyspot_layer(balance USES rotor learn)
# As one unit it takes the sanitizers minutes and gigabytes.
set_target_properties(heavyspot_balance PROPERTIES UNITY_BUILD_BATCH_SIZE 20)

heavyspot_layer(views USES balance)

heavyspot_layer(linkage USES core)

heavyspot_layer(formats USES balance linkage gear nlohmann_json::nlohmann_json
                PRIVATE PkgConfig::toml PkgConfig::sndfile PkgConfig::icu FastFloat::fast_float
                        PkgConfig::minizip PkgConfig::expat ZLIB::ZLIB)
target_include_directories(heavyspot_formats SYSTEM PRIVATE ${hdf5_INCLUDE_DIRS})
target_compile_definitions(heavyspot_formats PRIVATE HEAVYSPOT_HDF5_LIBRARY="${hdf5_library}")
target_link_libraries(heavyspot_formats PRIVATE PNG::PNG)

heavyspot_layer(acquire USES formats PRIVATE PkgConfig::portaudio ZLIB::ZLIB)

heavyspot_layer(report USES acquire views PRIVATE PkgConfig::pangocairo)

heavyspot_layer(workspace USES formats PRIVATE SQLiteCpp PkgConfig::minizip)

heavyspot_layer(app USES report workspace)

heavyspot_layer(server USES app PRIVATE ${civetweb})
include(cmake/web.cmake)
include(cmake/rigs.cmake)

heavyspot_layer(cli USES server PRIVATE CLI11::CLI11)
target_compile_definitions(heavyspot_cli PRIVATE HEAVYSPOT_VERSION="${PROJECT_VERSION}")

# These do little arithmetic, and under the sanitizers take far longer to optimise than to run.
foreach(layer report workspace app server cli)
  target_compile_options(heavyspot_${layer} PRIVATE $<$<CONFIG:Sanitize>:-O0>)
endforeach()

add_executable(heavyspot src/main.cpp)
target_link_libraries(heavyspot PRIVATE heavyspot_cli)

heavyspot_tests(validation heavyspot_cli)

file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cpp)
foreach(source IN LISTS benchmarks)
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(bench_${name} PRIVATE heavyspot_app)
  list(APPEND benchmark_targets bench_${name})
endforeach()
add_custom_target(benchmarks DEPENDS ${benchmark_targets})
