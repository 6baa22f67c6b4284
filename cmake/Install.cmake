# What cmake --install and CPack deliver. Nothing in it names the prefix, so it can be moved.
include(CMakePackageConfigHelpers)
set(share share/powerdem)

install(TARGETS powerdem_core EXPORT powerdem ARCHIVE DESTINATION lib)
install(DIRECTORY core/include/powerdem DESTINATION include)
install(EXPORT powerdem NAMESPACE powerdem:: FILE powerdemTargets.cmake DESTINATION lib/cmake/powerdem)
write_basic_package_version_file(powerdemConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/powerdemConfig.cmake cmake/FindSleef.cmake cmake/FindCsv.cmake
        "${PROJECT_BINARY_DIR}/powerdemConfigVersion.cmake" DESTINATION lib/cmake/powerdem)

get_filename_component(sleef_folder "${SLEEF_LIBRARY}" DIRECTORY)
get_filename_component(csv_folder "${CSV_LIBRARY}" DIRECTORY)
configure_file(cmake/powerdem.pc.in powerdem.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/powerdem.pc" DESTINATION lib/pkgconfig)

install(DIRECTORY potentials docs DESTINATION ${share})
install(FILES README.md DESTINATION ${share})
if(POWERDEM_CALCULATOR)
  install(TARGETS powerdem RUNTIME DESTINATION bin)
endif()
if(POWERDEM_PLUGIN)
  install(TARGETS powerdemplugin powerdem_styles LIBRARY DESTINATION lib/powerdem)
  install(DIRECTORY examples DESTINATION ${share} USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)
  string(REPLACE "'" "'\\''" quoted_lmp "${LAMMPS_PROGRAM}")
  configure_file(cmake/installed.in installed @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/installed" DESTINATION ${share}/examples)
endif()

set(CPACK_GENERATOR TGZ)
include(CPack)
