# Finds or builds LAMMPS, and defines the target lammps_headers: what compiling against it needs.
# MPI and the integer sizes are read from the executable, never guessed.
set(LAMMPS_SOURCE_DIR "" CACHE PATH "Source tree of your LAMMPS; empty to fetch and build one")
set(LAMMPS_EXECUTABLE "" CACHE FILEPATH "The lmp built from LAMMPS_SOURCE_DIR")

if(LAMMPS_SOURCE_DIR)
  find_path(lammps_src lammpsplugin.h PATHS "${LAMMPS_SOURCE_DIR}" PATH_SUFFIXES src
            NO_DEFAULT_PATH NO_CACHE)
  if(NOT lammps_src)
    message(FATAL_ERROR "LAMMPS_SOURCE_DIR=${LAMMPS_SOURCE_DIR} has no src/lammpsplugin.h. "
                        "It must be a source tree; installed headers are not enough.")
  endif()
  set(lmp "${LAMMPS_EXECUTABLE}")
  if(NOT lmp)
    unset(lmp)
    find_program(lmp NAMES lmp lmp_mpi lmp_serial HINTS "${lammps_src}/../build" "${lammps_src}"
                 NO_CACHE)
  endif()
  if(NOT EXISTS "${lmp}")
    message(FATAL_ERROR "Set -DLAMMPS_EXECUTABLE to the lmp that was built from ${lammps_src}")
  endif()
elseif(LAMMPS_EXECUTABLE)
  message(FATAL_ERROR "LAMMPS_EXECUTABLE needs -DLAMMPS_SOURCE_DIR, the tree that it was built from")
else()
  execute_process(COMMAND "${CMAKE_CURRENT_LIST_DIR}/cache-folder" OUTPUT_VARIABLE cache
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(default "${cache}/lammps-4Feb2025")
  execute_process(COMMAND "${CMAKE_CURRENT_LIST_DIR}/get-lammps" "${default}"
                  COMMAND_ERROR_IS_FATAL ANY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
               "${CMAKE_CURRENT_LIST_DIR}/build-lammps") # which lists the packages
  set(lammps_src "${default}/source/src")
  set(lmp "${default}/build/lmp")
endif()
get_filename_component(LAMMPS_ROOT "${lammps_src}/.." ABSOLUTE)
get_filename_component(LAMMPS_PROGRAM "${lmp}" REALPATH)

execute_process(COMMAND "${LAMMPS_PROGRAM}" -h OUTPUT_VARIABLE help ERROR_VARIABLE failure TIMEOUT 120)
if(NOT help MATCHES "Massively Parallel Simulator - ([0-9]+ [A-Za-z]+ [0-9]+[^\r\n]*)")
  message(FATAL_ERROR "'${LAMMPS_PROGRAM} -h' did not print LAMMPS's help: ${failure}")
endif()
set(program_version "${CMAKE_MATCH_1}")
file(STRINGS "${lammps_src}/version.h" version_line REGEX "define LAMMPS_VERSION ")
string(REGEX MATCH "([0-9]+) ([A-Za-z]+) ([0-9]+)" source_version "${version_line}")
set(months Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec)
list(FIND months "${CMAKE_MATCH_2}" month)
math(EXPR LAMMPS_DATE "${CMAKE_MATCH_3} * 10000 + (${month} + 1) * 100 + ${CMAKE_MATCH_1}")
# The updates of a stable release share its date.
file(STRINGS "${lammps_src}/version.h" update_line REGEX "^#define LAMMPS_UPDATE ")
if(update_line MATCHES "\"(.*)\"")
  string(APPEND source_version " - ${CMAKE_MATCH_1}")
endif()
set(LAMMPS_RELEASE "${source_version}")
if(NOT program_version STREQUAL source_version)
  message(FATAL_ERROR "${LAMMPS_PROGRAM} is LAMMPS ${program_version}, but ${lammps_src} is "
                      "${source_version}")
endif()
if(NOT help MATCHES "[ \n]PLUGIN[ \n]")
  message(FATAL_ERROR "${LAMMPS_PROGRAM} cannot load plugins. Rebuild it with -DPKG_PLUGIN=on")
endif()

add_library(lammps_headers INTERFACE)
target_include_directories(lammps_headers SYSTEM INTERFACE "${lammps_src}")
if(APPLE)
  target_link_options(lammps_headers INTERFACE LINKER:-undefined,dynamic_lookup)
endif()

# The plugin fills LAMMPS's table of variables directly only in the version whose layout it knows.
if(LAMMPS_DATE EQUAL 20250204)
  target_compile_definitions(lammps_headers INTERFACE KNOWN_VARIABLE_TABLE)
endif()

string(REGEX MATCH "LAMMPS_(SMALLBIG|BIGBIG|SMALLSMALL)" sizes "${help}")
target_compile_definitions(lammps_headers INTERFACE ${sizes})
foreach(type tagint bigint)
  string(REGEX MATCH "sizeof\\(${type}\\): *([0-9]+)" ignored "${help}")
  string(TOUPPER ${type} name)
  math(EXPR LAMMPS_${name} "${CMAKE_MATCH_1} / 8")
endforeach()

string(REGEX MATCH "MPI v[0-9.]+: [^\n]*" program_mpi "${help}")
if(program_mpi MATCHES "STUBS")
  set(LAMMPS_HAS_MPI 0)
  target_include_directories(lammps_headers SYSTEM INTERFACE "${lammps_src}/STUBS")
else()
  set(LAMMPS_HAS_MPI 1)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI REQUIRED COMPONENTS C CXX)
  include(CheckSymbolExists)
  set(CMAKE_REQUIRED_INCLUDES ${MPI_C_INCLUDE_DIRS})
  set(CMAKE_REQUIRED_QUIET ON)
  unset(found_open_mpi CACHE)
  check_symbol_exists(OPEN_MPI mpi.h found_open_mpi)
  if((found_open_mpi AND NOT program_mpi MATCHES "Open MPI") OR
     (NOT found_open_mpi AND program_mpi MATCHES "Open MPI"))
    message(FATAL_ERROR "LAMMPS uses ${program_mpi}, but CMake found ${MPI_C_COMPILER}. "
                        "Set -DMPI_C_COMPILER and -DMPI_CXX_COMPILER to those of LAMMPS's MPI")
  endif()
  # Headers only: the plugin takes MPI from the process that loads it.
  target_include_directories(lammps_headers SYSTEM INTERFACE ${MPI_C_INCLUDE_DIRS})
  target_compile_definitions(lammps_headers INTERFACE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
endif()

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
file(CREATE_LINK "${LAMMPS_PROGRAM}" "${PROJECT_BINARY_DIR}/bin/lmp" SYMBOLIC)
message(STATUS "LAMMPS ${source_version}: ${LAMMPS_PROGRAM}")
