# A project of someone else's, which uses the pair and mesh library.
cmake_minimum_required(VERSION 3.22)
project(Consumer CXX)

if(HITSCOPE_SOURCE)
    include(FetchContent)
    FetchContent_Declare(Hitscope SOURCE_DIR ${HITSCOPE_SOURCE})
    FetchContent_MakeAvailable(Hitscope)
else()
    find_package(Hitscope REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE Hitscope::collision)
