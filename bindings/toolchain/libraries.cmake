# Finds the C++ libraries: the machine's own, or else those of environment.yml, which it installs.
function(find_libraries)
  # These are headers only, so the pointer size that they were packaged for does not matter.
  unset(CMAKE_SIZEOF_VOID_P)
  find_package(Eigen3 5 CONFIG ${ARGN})
  find_package(xsimd 14 CONFIG ${ARGN})
  find_package(unordered_dense 4 CONFIG ${ARGN})
  if(NOT (Eigen3_FOUND AND xsimd_FOUND AND unordered_dense_FOUND))
    return()
  endif()
  if(NOT EMSCRIPTEN)
    # One that lies beside them comes first, since its headers would hide those of any other.
    find_package(GTest CONFIG HINTS "${xsimd_DIR}/../../.." ${ARGN})
  endif()
  if(EMSCRIPTEN OR GTest_FOUND)
    set(libraries_found ON PARENT_SCOPE)
  endif()
endfunction()

find_libraries(QUIET)
if(NOT libraries_found)
  execute_process(COMMAND node "${CMAKE_CURRENT_LIST_DIR}/main.js" libraries OUTPUT_VARIABLE prefix
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  find_libraries(REQUIRED PATHS "${prefix}" NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
endif()
