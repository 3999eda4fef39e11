include(CMakeFindDependencyMacro)
find_dependency(Eigen3 NO_MODULE)
find_dependency(hwy)
include(${CMAKE_CURRENT_LIST_DIR}/HitscopeTargets.cmake)
