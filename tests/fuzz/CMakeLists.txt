add_library(fuzz_targets STATIC readers.cpp)
target_link_libraries(fuzz_targets PUBLIC test_support)

add_executable(fuzz_replay replay.cpp)
target_link_libraries(fuzz_replay PRIVATE fuzz_targets)
add_dependencies(tests fuzz_replay)
add_test(NAME fuzz.replay COMMAND fuzz_replay)

if(HITSCOPE_FUZZ)
    add_executable(fuzz_readers entry.cpp)
    target_link_libraries(fuzz_readers PRIVATE fuzz_targets)
    target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
else()
    # Compiled all the same, so that it is checked.
    add_library(fuzz_entry OBJECT entry.cpp)
    target_link_libraries(fuzz_entry PRIVATE fuzz_targets)
    add_dependencies(tests fuzz_entry)
endif()
