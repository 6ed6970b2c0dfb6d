# The native tests, a script runner for profiling, and one for properties/. scripts/README.md describes the script cases.
find_package(GTest QUIET)
if(NOT GTest_FOUND)
  message(FATAL_ERROR "The native tests need GoogleTest. `npm run test:native` sets it up, or install it yourself:\n"
                      "  Debian, Ubuntu: apt-get install libgtest-dev\n"
                      "  macOS:          brew install googletest\n"
                      "  conda:          conda install -c conda-forge gtest")
endif()

find_package(Threads REQUIRED)
add_library(myxo_test_host STATIC
            native/case_file.cpp native/host/data.cpp native/host/host.cpp native/host/text_file.cpp)
target_include_directories(myxo_test_host PUBLIC native)
target_link_libraries(myxo_test_host PUBLIC myxo_core Threads::Threads)

add_executable(myxo_run native/run_script.cpp)
target_link_libraries(myxo_run PRIVATE myxo_test_host)

add_executable(myxo_batch native/allocation_failure.cpp native/run_batch.cpp)
target_link_libraries(myxo_batch PRIVATE myxo_test_host)

add_executable(myxo_cases native/run_cases.cpp)
target_link_libraries(myxo_cases PRIVATE myxo_test_host GTest::gtest)

# A process for each file, not for each case: starting one under the sanitizers costs more than most cases do.
file(GLOB_RECURSE case_files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS scripts/*.cases)
foreach(case_file IN LISTS case_files)
  add_test(NAME ${case_file} COMMAND myxo_cases --gtest_brief=1 ${case_file}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()

file(GLOB unit_sources CONFIGURE_DEPENDS native/unit/*.cpp)
add_executable(myxo_units ${unit_sources})
target_link_libraries(myxo_units PRIVATE myxo_test_host GTest::gtest_main)
group_by_folder(myxo_units)
target_compile_definitions(myxo_units PRIVATE MYXO_CASES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/scripts")
include(GoogleTest)
gtest_discover_tests(myxo_units DISCOVERY_MODE PRE_TEST)

if(MYXO_SANITIZE)
  file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.cpp)
  add_executable(myxo_fuzz EXCLUDE_FROM_ALL ${fuzz_sources})
  # Myxo and LC each have an Event, a Request and a Status.
  set_source_files_properties(fuzz/lc_target.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_compile_definitions(myxo_fuzz PRIVATE MYXO_GRAMMARS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/grammars")
  target_link_libraries(myxo_fuzz PRIVATE myxo_test_host)
  target_link_options(myxo_fuzz PRIVATE -fsanitize=fuzzer)
endif()
