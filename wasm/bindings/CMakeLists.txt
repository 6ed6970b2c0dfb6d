# The engine: the core behind Embind, written to dist/engine for the package to import.
add_executable(engine engine.cpp protocol.cpp)
target_link_libraries(engine PRIVATE myxo_core embind)
set_target_properties(engine PROPERTIES SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/dist/engine)
target_link_options(engine PRIVATE
  -Wno-version-check
  --emit-tsd=engine.d.mts
  -sMODULARIZE -sEXPORT_ES6
  # The package loads the binary itself, so the glue needs nothing of Node and any bundler can take it.
  -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=instantiateWasm -sFILESYSTEM=0
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
  -sEXPORTED_RUNTIME_METHODS=HEAPU8
  -sSTACK_SIZE=1MB -sINITIAL_MEMORY=4MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB
  # The stack comes first in memory, so running off it traps and corrupts nothing.
  -Wl,--stack-first
)

# The front end runs once for each script, so its size matters more than its speed.
set(myxo ${PROJECT_SOURCE_DIR}/core/myxo)
file(GLOB front_end CONFIGURE_DEPENDS ${myxo}/syntax/*.cpp ${myxo}/compiler/*.cpp ${myxo}/analysis/*.cpp)
set_source_files_properties(${front_end} TARGET_DIRECTORY myxo_core PROPERTIES COMPILE_OPTIONS -Oz)
