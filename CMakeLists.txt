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
# The JIT takes offsets in classes that inherit. None has a virtual base, so every compiler gives the right ones.
add_compile_options(-Wno-invalid-offsetof)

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

# Most of a file's time goes on the standard headers and their templates, so each folder is compiled, and linted, as one.
# The files of a folder can't then use one private name twice. -DCMAKE_UNITY_BUILD=OFF compiles each by itself.
option(CMAKE_UNITY_BUILD "Compile a folder's files as one" ON)
function(group_by_folder target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE folder)
    cmake_path(GET folder PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.cpp)
add_library(myxo_core STATIC ${core_sources})
target_include_directories(myxo_core PUBLIC core)
group_by_folder(myxo_core)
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
