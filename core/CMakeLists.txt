file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(triplelab_core STATIC ${sources})
target_include_directories(triplelab_core PUBLIC .)
target_link_libraries(triplelab_core PUBLIC Eigen3::Eigen xsimd unordered_dense::unordered_dense)

if(EMSCRIPTEN)
  # Clang would turn the loops over short rows into memset and memcpy, which are slow calls in V8.
  # The hot loops are vectorised by hand, so vectorising their remainders again only adds code.
  target_compile_options(triplelab_core PRIVATE "SHELL:-mllvm -disable-loop-idiom-all" -fno-vectorize -fno-slp-vectorize)
  # Only the files with hot loops are compiled for speed. Those that read facts are in between.
  set(hot "/(kernels/.*|parallel|.*operations|loss|optimiser|regulariser|lookup_table|row_gradients|tape|answer_index|decoder|feed|sampled_feed|one_vs_all_feed|negative_sampler|labelled_feed|query_chunk|training_step|ranker|typed_model|score_formula)\\.cpp$")
  set(warm "/(k_means|parser|scanner|graph_builder|vocabulary|links|overlaps|baselines|similarity|node_embedding|syntax|join|fact_store|closure|rule_check|miner)\\.cpp$")
  foreach(source IN LISTS sources)
    if(source MATCHES "${warm}")
      set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Os)
    elseif(NOT source MATCHES "${hot}")
      set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Oz)
    endif()
  endforeach()
else()
  compile_by_folder(triplelab_core "${sources}")
  find_package(Threads REQUIRED)
  target_link_libraries(triplelab_core PUBLIC Threads::Threads)
endif()
