find_package(GTest REQUIRED)
find_package(GSL REQUIRED)

function(use_lammps_environment)
  # A test's ranks share its core, so Open MPI must neither pin them nor spin while they wait. It
  # starts sooner if it looks for no network and no devices, and ends a failed job without a pause.
  set(variables OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_hwloc_base_binding_policy=none
      PRTE_MCA_hwloc_default_binding_policy=none OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader
      OMPI_MCA_ess_singleton_isolated=1 OMPI_MCA_odls_base_sigkill_timeout=0
      HWLOC_PLUGINS_PATH=/dev/null)
  # A sanitized plugin needs the sanitizer's runtime first in an lmp that was built without it.
  # Open MPI leaks, so leaks are checked in the suites that run without it.
  if(POWERDEM_SANITIZE)
    execute_process(COMMAND "${CMAKE_C_COMPILER}" -print-file-name=libasan.so
                    OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
    list(APPEND variables "LMP_PRELOAD=${runtime} libstdc++.so.6" ASAN_OPTIONS=detect_leaks=0)
  endif()
  set(environment "${variables}" PARENT_SCOPE)
endfunction()

add_custom_target(joined_tests)

# One program for each folder of test files. CTest runs it in this many parts, each on a core of its
# own: a rank that gave way to another test would keep its partner waiting at every message.
function(add_suite name parts)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  if(tests IN_LIST POWERDEM_UNITY)
    file(GLOB tests CONFIGURE_DEPENDS ${name}/*_test.cpp)
    set(joined "${CMAKE_CURRENT_BINARY_DIR}/joined_${name}.cpp")
    add_custom_command(OUTPUT "${joined}" DEPENDS join ${tests} VERBATIM
                       COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/join" "${joined}" ${tests})
    add_custom_target(join_${name} DEPENDS "${joined}")
    add_dependencies(joined_tests join_${name})
    list(REMOVE_ITEM sources ${tests})
    list(APPEND sources "${joined}")
  endif()
  add_executable(test_${name} ${sources})
  target_include_directories(test_${name} PRIVATE . ${name})
  target_compile_definitions(test_${name} PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                             BUILD_DIR="${PROJECT_BINARY_DIR}")
  # Tests spend their time in the code under test, and compile far faster without optimisation.
  target_compile_options(test_${name} PRIVATE -O0)
  target_link_libraries(test_${name} PRIVATE powerdem_internals GTest::gtest_main GSL::gsl ${ARGN})
  foreach(part RANGE 1 ${parts})
    math(EXPR index "${part} - 1")
    add_test(NAME ${name}_${part} COMMAND test_${name})
    set_tests_properties(${name}_${part} PROPERTIES TIMEOUT 3000 COST ${parts} PROCESSOR_AFFINITY on
      ENVIRONMENT "GTEST_TOTAL_SHARDS=${parts};GTEST_SHARD_INDEX=${index};${environment}")
  endforeach()
endfunction()

add_suite(core 1)
include(cli/suite.cmake)
if(POWERDEM_PLUGIN)
  include(lammps/suite.cmake)
endif()
