file(GLOB sources CONFIGURE_DEPENDS *.cpp */*.cpp)
add_library(powerdem_styles MODULE ${sources})
target_link_libraries(powerdem_styles PRIVATE powerdem_internals lammps_headers)
target_include_directories(powerdem_styles PRIVATE .)
set_target_properties(powerdem_styles PROPERTIES SUFFIX .so CXX_VISIBILITY_PRESET hidden
                      VISIBILITY_INLINES_HIDDEN ON)
if(plugin IN_LIST POWERDEM_UNITY)
  set_target_properties(powerdem_styles PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 24)
endif()
# LAMMPS ends each message with the file that raised it.
target_compile_options(powerdem_styles PRIVATE "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}=powerdem")
if(NOT APPLE)
  target_link_options(powerdem_styles PRIVATE LINKER:--exclude-libs,ALL)
endif()

# A loader that accepts only the LAMMPS described. The tests make some that do not match.
function(add_loader name version release tagint)
  add_library(${name} MODULE "${PROJECT_SOURCE_DIR}/plugin/loader.c")
  set_target_properties(${name} PROPERTIES PREFIX "" SUFFIX .so)
  target_compile_definitions(${name} PRIVATE _GNU_SOURCE BUILT_VERSION=${version}
    BUILT_RELEASE="${release}" BUILT_TAGINT=${tagint} BUILT_BIGINT=${LAMMPS_BIGINT} BUILT_WITH_MPI=${LAMMPS_HAS_MPI}
    STYLES_LIBRARY="$<TARGET_FILE_NAME:powerdem_styles>")
  target_link_libraries(${name} PRIVATE lammps_headers ${CMAKE_DL_LIBS})
  add_dependencies(${name} powerdem_styles)
endfunction()

add_loader(powerdemplugin ${LAMMPS_DATE} "${LAMMPS_RELEASE}" ${LAMMPS_TAGINT})
