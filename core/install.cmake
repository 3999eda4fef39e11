# Installs the pair and mesh library for find_package(Hitscope), and the capture header.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Hitscope)
install(TARGETS hitscope_collision EXPORT HitscopeTargets)
install(EXPORT HitscopeTargets NAMESPACE Hitscope:: DESTINATION ${package_folder})
install(DIRECTORY base geometry collision spatial mesh DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/hitscope/core
    FILES_MATCHING PATTERN "*.h" PATTERN detail EXCLUDE)
install(FILES capture/hitscope_capture.h TYPE INCLUDE)
write_basic_package_version_file(HitscopeConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES HitscopeConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/HitscopeConfigVersion.cmake DESTINATION ${package_folder})
