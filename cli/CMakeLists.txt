find_path(CJSON_INCLUDE_DIR cjson/cJSON.h)
find_library(CJSON_LIBRARY cjson)
if(NOT (CJSON_INCLUDE_DIR AND CJSON_LIBRARY))
  message(FATAL_ERROR "The calculator needs cJSON (Debian: libcjson-dev). Add its prefix to "
                      "CMAKE_PREFIX_PATH, or build without it: -DPOWERDEM_CALCULATOR=off. "
                      "See docs/install.md.")
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c commands/*.c)
add_executable(powerdem ${sources})
target_include_directories(powerdem PRIVATE . "${CJSON_INCLUDE_DIR}")
target_link_libraries(powerdem PRIVATE powerdem_internals "${CJSON_LIBRARY}")
