# Finds C Minpack, whose CMake files differ between distributions, as the target Minpack::minpack.
find_path(MINPACK_INCLUDE_DIR cminpack.h PATH_SUFFIXES cminpack-1)
find_library(MINPACK_LIBRARY cminpack)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Minpack REQUIRED_VARS MINPACK_LIBRARY MINPACK_INCLUDE_DIR
  REASON_FAILURE_MESSAGE "Install C Minpack (Debian: libcminpack-dev), or add its prefix to CMAKE_PREFIX_PATH")
if(Minpack_FOUND AND NOT TARGET Minpack::minpack)
  add_library(Minpack::minpack UNKNOWN IMPORTED GLOBAL)
  set_target_properties(Minpack::minpack PROPERTIES IMPORTED_LOCATION "${MINPACK_LIBRARY}"
                        INTERFACE_INCLUDE_DIRECTORIES "${MINPACK_INCLUDE_DIR}")
endif()
