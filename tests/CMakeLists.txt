find_package(GTest 1.12 CONFIG REQUIRED)
find_package(GEOS 3.11 CONFIG REQUIRED)
include(GoogleTest)

function(stonecutter_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_test ${arg_SOURCES})
  target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES} GTest::gmock_main)
  stonecutter_warnings(${name}_test)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

stonecutter_library(test_dice INCLUDE ${CMAKE_CURRENT_SOURCE_DIR}
  SOURCES support/dice.cc
  PUBLIC stonecutter::rules)

stonecutter_test(rules
  SOURCES
    rules/birds_test.cc rules/cut_test.cc rules/math_test.cc rules/run_test.cc rules/shapes_test.cc
    support/geos.cc
  LIBRARIES stonecutter::test_dice GEOS::geos_c)
