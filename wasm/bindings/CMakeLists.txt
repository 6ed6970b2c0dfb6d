# The binaries: the core behind Embind, written to dist/engine for the package to import.
file(GLOB message_sources ${PROJECT_SOURCE_DIR}/tools/messages/*.mjs)
set(generated
  engine_messages.h ${PROJECT_SOURCE_DIR}/wasm/engine/engine-messages.generated.ts
  tools_messages.h ${PROJECT_SOURCE_DIR}/wasm/engine/tools-messages.generated.ts)
add_custom_command(OUTPUT ${generated} DEPENDS ${message_sources}
  COMMAND node ${PROJECT_SOURCE_DIR}/tools/messages/generate.mjs ${CMAKE_CURRENT_BINARY_DIR})
add_custom_target(messages DEPENDS ${generated})

function(add_binary name)
  add_executable(${name} number_conversion.cpp ${ARGN})
  add_dependencies(${name} messages)
  target_include_directories(${name} PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE myxo_core embind)
  set_target_properties(${name} PROPERTIES SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/dist/engine)
  target_link_options(${name} PRIVATE
    -Wno-version-check
    --emit-tsd=${name}.d.mts
    -sMODULARIZE -sEXPORT_ES6
    # The package loads the binary itself, so the glue needs nothing of Node and any bundler can take it.
    -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=instantiateWasm -sFILESYSTEM=0
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
    -sTEXTDECODER=2
    -sEXPORTED_RUNTIME_METHODS=HEAPU8
    -sSTACK_SIZE=1MB -sINITIAL_MEMORY=4MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB
    # Compiled scripts are called through the table.
    -sALLOW_TABLE_GROWTH
    # The stack comes first in memory, so running off it traps and corrupts nothing.
    -Wl,--stack-first
    # See number_conversion.cpp.
    -Wl,--wrap=strtod -Wl,--wrap=_ZNSt3__28to_charsEPcS0_dNS_12chars_formatE
  )
endfunction()

# What most scripts need. Its own copies of the library's files, which have no code, take the place of the core's.
file(GLOB library_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/myxo/library/*.cpp)
add_binary(engine engine.cpp ${library_sources})
target_compile_definitions(engine PRIVATE MYXO_SMALL_ENGINE MYXO_ENGINE_TIER=0)
# The same with the library, then with Python too, and then the rest. Each is loaded only when it is used.
add_binary(extended engine.cpp)
target_compile_definitions(extended PRIVATE MYXO_ENGINE_TIER=1)
add_binary(python engine.cpp)
target_compile_definitions(python PRIVATE MYXO_ENGINE_TIER=2)
file(GLOB tools_sources CONFIGURE_DEPENDS tools/*.cpp)
add_binary(tools ${tools_sources})

add_executable(emitter emitter.cpp)
target_link_libraries(emitter PRIVATE myxo_core)
set_target_properties(emitter PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/dist/engine)
target_link_options(emitter PRIVATE
  -Wno-version-check --no-entry -sSTANDALONE_WASM -sSTACK_SIZE=1MB -sINITIAL_MEMORY=8MB -Wl,--stack-first)

# Everything is optimized for size, but for the code that running scripts spend their time in.
target_compile_options(myxo_core PUBLIC -Oz)
function(optimize level folder)
  list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/core/${folder}/\\1.cpp")
  set_source_files_properties(${ARGN} TARGET_DIRECTORY myxo_core PROPERTIES COMPILE_OPTIONS ${level})
endfunction()
optimize(-O3 myxo/object heap lists meshes strings)
optimize(-O3 myxo/vm fast_path calls collector tiering)
optimize(-Os myxo/object wire data_walk)
optimize(-Os myxo/vm interpreter operators memo pathways print fiber comparison)
optimize(-Os myxo/builtins builtin json lists math meshes sets sort text values walks)
optimize(-Os myxo/python calls generators interpreter)
optimize(-Os myxo/python/objects comparison dicts items iteration operators sets values)
optimize(-Os base decimal letter_case number_text text utf8)
