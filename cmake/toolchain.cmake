# Warnings, and the tools that keep a one-file rebuild to seconds.
add_compile_options(-Wall -Wextra -Wshadow -Werror -Wno-missing-field-initializers)
add_compile_options(-fno-math-errno -fopenmp-simd)
# GCC 12 reports these falsely inside Eigen and std::string.
add_compile_options(-Wno-maybe-uninitialized -Wno-restrict -Wno-psabi)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE})
endif()
find_program(MOLD mold)
if(MOLD)
  add_link_options(-fuse-ld=mold)
endif()
add_link_options(-Wl,--as-needed)
