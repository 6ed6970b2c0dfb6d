# The two binaries: the core behind Embind, written to dist/engine for the package to import.
function(add_binary name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE myxo_core embind)
  set_target_properties(${name} PROPERTIES SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/dist/engine)
  target_link_options(${name} PRIVATE
    -Wno-version-check
    --emit-tsd=${name}.d.mts
    -sMODULARIZE -sEXPORT_ES6
    # The package loads the binary itself, so the glue needs nothing of Node and any bundler can take it.
    -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=instantiateWasm -sFILESYSTEM=0
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
    -sEXPORTED_RUNTIME_METHODS=HEAPU8
    -sSTACK_SIZE=1MB -sINITIAL_MEMORY=4MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB
    # The stack comes first in memory, so running off it traps and corrupts nothing.
    -Wl,--stack-first
  )
endfunction()

# What running a script needs, and then the rest, which is loaded only when it is used.
add_binary(engine engine.cpp protocol.cpp)
file(GLOB tools_sources CONFIGURE_DEPENDS tools/*.cpp)
add_binary(tools ${tools_sources})

# These run once for each script or flow, so their size matters more than their speed.
set(core ${PROJECT_SOURCE_DIR}/core)
file(GLOB_RECURSE seldom_run CONFIGURE_DEPENDS
     ${core}/myxo/syntax/*.cpp ${core}/myxo/compiler/*.cpp ${core}/myxo/analysis/*.cpp ${core}/myxo/format/*.cpp
     ${core}/lc/*.cpp)
set_source_files_properties(${seldom_run} TARGET_DIRECTORY myxo_core PROPERTIES COMPILE_OPTIONS -Oz)
set_source_files_properties(${tools_sources} PROPERTIES COMPILE_OPTIONS -Oz)
