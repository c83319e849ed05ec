file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(engine ${sources})
compile_by_folder(engine "${sources}")
target_link_libraries(engine PRIVATE triplelab_core embind)
target_compile_options(engine PRIVATE -Oz)
target_link_options(engine PRIVATE
  # The hot loops were optimised for speed when they were compiled.
  -Oz -msimd128 -fwasm-exceptions
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node -sFILESYSTEM=0
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
  -sINCOMING_MODULE_JS_API=wasmBinary,wasmMemory,locateFile,instantiateWasm,mainScriptUrlOrBlob
  # V8 optimises a function only between calls, so kernels must not be merged into their long-running callers.
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=0
  # For bindings/toolchain/split.js.
  --emit-symbol-map -Wl,--no-demangle "--pre-js=${CMAKE_CURRENT_SOURCE_DIR}/extras.js"
  "-sDEFAULT_LIBRARY_FUNCS_TO_INCLUDE=$wasmTable,$UTF8ToString")
set_target_properties(engine PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/extras.js)

if(TRIPLELAB_THREADS)
  set_target_properties(engine PROPERTIES OUTPUT_NAME threads)
  target_link_options(engine PRIVATE
    -pthread -Wno-pthreads-mem-growth -sDEFAULT_PTHREAD_STACK_SIZE=1MB -sPTHREAD_POOL_SIZE=Module.helperThreads)
else()
  set_target_properties(engine PROPERTIES OUTPUT_NAME simd)
endif()
