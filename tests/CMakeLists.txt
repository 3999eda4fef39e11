# One program a layer holds all its suites, since most of a small test's build is parsing Qt Test and Eigen.
# The file name_test.cpp holds the suite NameTest, which CTest runs as "layer.name".
find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
set(CMAKE_AUTOMOC ON)
set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
add_custom_target(tests)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC hitscope_present Qt6::Test)
target_compile_definitions(test_support PUBLIC SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

function(hitscope_suites layer)
    file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp)
    add_executable(${layer}_tests ${sources})
    target_link_libraries(${layer}_tests PRIVATE test_support)
    set_target_properties(${layer}_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 8)
    add_dependencies(tests ${layer}_tests)
    foreach(source ${sources})
        if(source MATCHES "([a-z_0-9]+)_test\\.cpp$")
            add_test(NAME ${layer}.${CMAKE_MATCH_1} COMMAND ${ARGN} $<TARGET_FILE:${layer}_tests> ${CMAKE_MATCH_1})
            set_tests_properties(${layer}.${CMAKE_MATCH_1} PROPERTIES TIMEOUT 1500)
        endif()
    endforeach()
endfunction()

hitscope_suites(core)
find_package(hwy REQUIRED)
find_package(assimp REQUIRED)
target_link_libraries(core_tests PRIVATE hwy::hwy assimp::assimp)
add_subdirectory(fuzz)
if(NOT HITSCOPE_BUILD_GUI)
    return()
endif()

add_library(window_support STATIC support/window/window_rig.cpp)
target_link_libraries(window_support PUBLIC test_support hitscope_ui)
hitscope_suites(ui ${CMAKE_CURRENT_SOURCE_DIR}/support/with-display)
target_link_libraries(ui_tests PRIVATE window_support)
target_include_directories(ui_tests SYSTEM PRIVATE ${ODE_INCLUDE_DIRS})

hitscope_suites(app)
add_dependencies(app_tests hitscope)
target_compile_definitions(app_tests PRIVATE PROGRAM="$<TARGET_FILE:hitscope>" BUILD_FOLDER="${PROJECT_BINARY_DIR}"
    CMAKE_PROGRAM="${CMAKE_COMMAND}" C_COMPILER="${CMAKE_C_COMPILER}" CXX_COMPILER="${CMAKE_CXX_COMPILER}")
find_package(Qt6 REQUIRED COMPONENTS Gui)
target_link_libraries(app_tests PRIVATE Qt6::Gui)

add_subdirectory(bench)
