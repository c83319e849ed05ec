file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(core_tests ${sources})
target_link_libraries(core_tests PRIVATE triplelab_core GTest::gtest_main)
target_compile_options(core_tests PRIVATE -O1)
set_target_properties(core_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)

# A packaged GoogleTest may need the newer C++ runtime that lies beside it.
target_link_directories(core_tests PRIVATE $<TARGET_FILE_DIR:GTest::gtest>)

include(GoogleTest)
gtest_discover_tests(core_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
