file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(triplelab_core STATIC ${sources})
target_include_directories(triplelab_core PUBLIC .)
target_link_libraries(triplelab_core PUBLIC Eigen3::Eigen xsimd unordered_dense::unordered_dense)

if(EMSCRIPTEN)
  # Clang would turn the loops over short rows into memset and memcpy, which are slow calls in V8.
  # The hot loops are vectorised by hand, so vectorising their remainders again only adds code.
  target_compile_options(triplelab_core PRIVATE "SHELL:-mllvm -disable-loop-idiom-all" -fno-vectorize -fno-slp-vectorize)
  # Code that runs once a call is compiled for size.
  set(cold ${sources})
  list(FILTER cold INCLUDE REGEX "/(options|text|settings|defaults|embedding|memory_estimate|trainer|parameter_edit|prediction|batch_view|evaluation|neighbourhood|split|labelled_feed)\\.cpp$")
  set_source_files_properties(${cold} PROPERTIES COMPILE_OPTIONS -Oz)
  set_source_files_properties(analysis/pca.cpp logic/parser.cpp logic/scanner.cpp graph/graph_builder.cpp graph/vocabulary.cpp
                              PROPERTIES COMPILE_OPTIONS -Os)
else()
  find_package(Threads REQUIRED)
  target_link_libraries(triplelab_core PUBLIC Threads::Threads)
endif()
