add_executable(bench_fastsim fastsim.c)
target_link_libraries(bench_fastsim PRIVATE powerdem_internals)

add_executable(bench_limits limits.c)
target_compile_options(bench_limits PRIVATE -march=native -ffp-contract=fast)

file(WRITE "${PROJECT_BINARY_DIR}/lammps-root" "${LAMMPS_ROOT}\n")
