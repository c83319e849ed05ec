cmake_minimum_required(VERSION 3.22)
project(triplelab LANGUAGES CXX)

option(TRIPLELAB_THREADS "WebAssembly: build the variant with threads" OFF)
set(TRIPLELAB_SANITIZE "" CACHE STRING "Native: sanitizers, such as address,undefined")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

include(bindings/toolchain/libraries.cmake)

# Fusing a multiplication with an addition would change results from one machine to the next.
add_compile_options(-Wall -Wextra -ffp-contract=off)
# GCC raises false alarms inside Eigen.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
if(EMSCRIPTEN)
  # Eigen vectorises only through the SSE headers.
  add_compile_options(-msimd128 -msse4.2 -fwasm-exceptions $<$<BOOL:${TRIPLELAB_THREADS}>:-pthread>)
  add_compile_definitions($<$<BOOL:${TRIPLELAB_THREADS}>:TRIPLELAB_WITHOUT_HELP>)
elseif(TRIPLELAB_SANITIZE)
  add_compile_options(-fsanitize=${TRIPLELAB_SANITIZE} -fno-sanitize-recover=all -O1 -g1 -UNDEBUG
                      -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${TRIPLELAB_SANITIZE})
endif()

# What a page does not need in order to start, which bindings/toolchain/split.js moves to the engine's second
# file. Saving is not among these, so that it works when the network has gone.
set(extras
  "analysis/(patterns|expressiveness)/.*" "embedding/(typed|nodes)/.*" "gnn/.*" "graph/attributed/.*"
  "logic/(closure|fact_store|join|miner|patterns|query_search|rule_check|rules|toy_graph|writing)"
  "(function|linear|dense|sparse|normalising)_operations|row_products|sparse_matrix|report"
  "k_means|nearest|(fact_)?classification|continuation|labelled_feed"
  "(rule|lab|gnn)_values"
  "(rule|pattern|expressiveness|description|node|classification|attributed|task|network|output|metric)_calls")
list(JOIN extras "|" extras)

# Compiling and linting a folder as one file reads its headers once, which takes a fraction of the time.
function(compile_by_folder target sources)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    if(EMSCRIPTEN AND source MATCHES "/(${extras})\\.cpp$")
      string(APPEND group _extras)
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

add_subdirectory(core)
if(EMSCRIPTEN)
  add_subdirectory(bindings/embind)
else()
  enable_testing()
  add_subdirectory(tests/core)
endif()
