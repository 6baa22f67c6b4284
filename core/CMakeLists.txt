find_package(Sleef REQUIRED)
find_package(Csv REQUIRED)
find_package(Minpack REQUIRED)

# The materials library is compiled in, so that it works with no path set.
set(materials "${PROJECT_SOURCE_DIR}/potentials/materials.powerdem")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${materials}")
file(READ "${materials}" bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(CONFIGURE OUTPUT builtin_materials.h
     CONTENT "static const unsigned char builtin_materials[] = {@bytes@};\n")

# The kernel and FASTSIM's march are compiled once for each instruction set. The file of a normal
# law is too, and once more for a single contact.
file(GLOB sources CONFIGURE_DEPENDS src/*/*.c)
file(GLOB kernel_sources CONFIGURE_DEPENDS src/kernel/*.c src/analysis/strips.c)
list(FILTER kernel_sources EXCLUDE REGEX "/dispatch.c$")
list(REMOVE_ITEM sources ${kernel_sources})
# The loops over pairs are compiled in single precision too.
set(single_sources ${kernel_sources})
list(FILTER single_sources INCLUDE REGEX "/(gather|springs|scatter|widen|pair_table).c$")
list(FILTER kernel_sources EXCLUDE REGEX "/widen.c$")
file(GLOB law_sources CONFIGURE_DEPENDS src/laws/*.c)
foreach(source IN LISTS law_sources)
  file(STRINGS "${source}" is_normal_law REGEX "laws/generate.h")
  if(is_normal_law)
    list(APPEND kernel_sources "${source}")
    list(APPEND single_sources "${source}")
  endif()
endforeach()
add_library(powerdem_core STATIC ${sources})
add_library(powerdem::core ALIAS powerdem_core)
set_target_properties(powerdem_core PROPERTIES OUTPUT_NAME powerdem EXPORT_NAME core)
target_include_directories(powerdem_core
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>
  PRIVATE src "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(powerdem_core PRIVATE PDEM_VERSION="${PROJECT_VERSION}")
# The engine's host may throw an exception through it.
target_compile_options(powerdem_core PRIVATE -fno-math-errno -fexceptions)
target_link_libraries(powerdem_core PRIVATE Sleef::sleef Csv::csv Minpack::minpack PUBLIC m)

# The core with the headers that are not installed, for the plugin and the tests.
add_library(powerdem_internals INTERFACE)
target_include_directories(powerdem_internals INTERFACE src)
target_link_libraries(powerdem_internals INTERFACE powerdem_core)

function(add_kernel name files)
  add_library(powerdem_${name} OBJECT ${${files}})
  target_include_directories(powerdem_${name} PRIVATE include src)
  target_compile_options(powerdem_${name} PRIVATE -fno-math-errno -ffp-contract=fast ${ARGN})
  target_link_libraries(powerdem_${name} PRIVATE Sleef::sleef)
  target_sources(powerdem_core PRIVATE $<TARGET_OBJECTS:powerdem_${name}>)
endfunction()

add_kernel(baseline kernel_sources -DPDEM_PORTABLE)
add_kernel(single_baseline single_sources -DPDEM_PORTABLE -DPDEM_SINGLE)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  set(avx2 -DPDEM_AVX2 -mavx2 -mfma -mpopcnt -mtune=haswell)
  add_kernel(avx2 kernel_sources ${avx2})
  add_kernel(single_avx2 single_sources ${avx2} -DPDEM_SINGLE)
  add_kernel(avx512 kernel_sources -DPDEM_AVX512 -mavx512f -mavx512dq -mavx512vl -mfma
             -mpopcnt -mtune=skylake-avx512)
  target_compile_definitions(powerdem_core PRIVATE PDEM_X86_KERNELS)
endif()
