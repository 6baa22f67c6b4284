# Defines powerdem::core.
list(PREPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
find_package(Sleef REQUIRED)
find_package(Csv REQUIRED)
find_package(Minpack REQUIRED)
list(POP_FRONT CMAKE_MODULE_PATH)
include("${CMAKE_CURRENT_LIST_DIR}/powerdemTargets.cmake")
