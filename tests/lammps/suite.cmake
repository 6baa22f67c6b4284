get_filename_component(lammps_folder "${LAMMPS_PROGRAM}" DIRECTORY)
find_library(lammps_library lammps PATHS "${lammps_folder}" "${lammps_folder}/../lib"
             "${lammps_folder}/../lib64" NO_DEFAULT_PATH NO_CACHE)
if(NOT lammps_library OR lammps_library MATCHES "\\.a$")
  message(FATAL_ERROR "The tests need a LAMMPS built with -DBUILD_SHARED_LIBS=on. "
                      "tests/run --lammps SOURCE builds one from any source tree.")
endif()

add_library(test_support STATIC support/process.cpp)
target_include_directories(test_support PRIVATE .)
target_compile_definitions(test_support PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  BUILD_DIR="${PROJECT_BINARY_DIR}" PUBLIC LAMMPS_HAS_MPI=${LAMMPS_HAS_MPI} LAMMPS_ROOT="${LAMMPS_ROOT}"
  TAGINT_BYTES=${LAMMPS_TAGINT} SANITIZED=$<BOOL:${POWERDEM_SANITIZE}>)
target_link_libraries(test_support PRIVATE powerdem_core GTest::gtest)
add_dependencies(test_support powerdemplugin)

add_library(test_shim STATIC support/shim.c)
target_link_libraries(test_shim PRIVATE lammps_headers "${lammps_library}")

add_loader(other_version 20200101 "${LAMMPS_RELEASE}" ${LAMMPS_TAGINT})
add_loader(other_update ${LAMMPS_DATE} "${LAMMPS_RELEASE} - Update 99" ${LAMMPS_TAGINT})
add_loader(other_integers ${LAMMPS_DATE} "${LAMMPS_RELEASE}" 2)

use_lammps_environment()
add_suite(lammps 4 test_support test_shim lammps_headers)
target_include_directories(test_lammps PRIVATE "${PROJECT_SOURCE_DIR}/plugin")
add_dependencies(test_lammps other_version other_update other_integers)

# The tests above use the widest instruction set. Those of the laws and schemes run on the others.
foreach(simd baseline avx2)
  add_test(NAME laws_${simd} COMMAND test_lammps
           "--gtest_filter=Curve.*:Softening.*:Plastic.*:ShearSpring.*:Adhesion.*:Liquid.*:Precise.*")
  set_tests_properties(laws_${simd} PROPERTIES TIMEOUT 3000 PROCESSOR_AFFINITY on
    SKIP_REGULAR_EXPRESSION "cannot run simd" ENVIRONMENT "POWERDEM_SIMD=${simd};${environment}")
endforeach()

if(POWERDEM_CALCULATOR)
  add_suite(studies 8 test_support)
  add_dependencies(test_studies powerdem)
  target_compile_definitions(test_studies PRIVATE CCACHE="$<$<BOOL:${CCACHE}>:${CCACHE}>"
    BUILD_OPTIONS="-DCMAKE_BUILD_TYPE=${CMAKE_BUILD_TYPE} -DPOWERDEM_WERROR=${POWERDEM_WERROR}")
endif()
