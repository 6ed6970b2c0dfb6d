# One build for both targets: under Emscripten it makes the package's engine, and natively it makes the tests.
cmake_minimum_required(VERSION 3.22)
project(myxo LANGUAGES CXX)

option(MYXO_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
# A fused multiply-add rounds differently, and every build must give the same numbers.
add_compile_options(-ffp-contract=off)

if(EMSCRIPTEN)
  add_compile_options(-flto -fwasm-exceptions)
  add_link_options(-flto -fwasm-exceptions)
elseif(MYXO_SANITIZE)
  add_compile_definitions(MYXO_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
elseif(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.cpp)
add_library(myxo_core STATIC ${core_sources})
target_include_directories(myxo_core PUBLIC core)
# Reading these takes longer than compiling most files does. The linter runs without them, so it finds a missing include.
set(standard_headers <algorithm> <array> <cmath> <deque> <functional> <map> <memory> <optional> <ranges> <set> <span>
                     <string> <variant> <vector>)
target_precompile_headers(myxo_core PRIVATE ${standard_headers})
if(MYXO_SANITIZE)
  # All that the fuzzer needs, so it can share the tests' build. -fsanitize=fuzzer-no-link would add a call to every
  # comparison, and slow them.
  target_compile_options(myxo_core PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
endif()

if(EMSCRIPTEN)
  add_subdirectory(wasm/bindings)
else()
  enable_testing()
  add_subdirectory(tests)
endif()
