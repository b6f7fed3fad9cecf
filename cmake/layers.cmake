# The program test_<name>, from every file under tests/<name>.
function(heavyspot_tests name library)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS tests/${name}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(test_${name} ${sources})
  target_include_directories(test_${name} PRIVATE tests)
  target_compile_options(test_${name} PRIVATE -O0) # Halves the time to compile GoogleTest's macros.
  target_link_libraries(test_${name} PRIVATE ${library} GTest::gmock GTest::gtest_main)
  gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 TEST_PREFIX ${name}.
                       WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

# The library heavyspot_<name>, from every file under src/<name>, and its tests. Each folder is
# reached through a link of its own, so including a header of a folder not in USES fails to compile.
function(heavyspot_layer name)
  cmake_parse_arguments(layer "" "" "USES;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.cpp)
  add_library(heavyspot_${name} STATIC ${sources})

  set(root ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${name} ${root}/${name} SYMBOLIC)
  target_include_directories(heavyspot_${name} PUBLIC ${root})

  list(TRANSFORM layer_USES PREPEND heavyspot_ REGEX "^[a-z]+$")
  target_link_libraries(heavyspot_${name} PUBLIC ${layer_USES} PRIVATE ${layer_PRIVATE})
  heavyspot_tests(${name} heavyspot_${name})
endfunction()
