stonecutter_library(fuzz_targets INCLUDE ${PROJECT_SOURCE_DIR}/tests
  SOURCES
    connect.cc judges.cc main.cc periods.cc playlist_file.cc program_replies.cc signed.cc texts.cc
    ${PROJECT_SOURCE_DIR}/tests/support/sums_game.cc
  PRIVATE stonecutter::game_program stonecutter::net stonecutter::store)

stonecutter_test(fuzz SOURCES seeds_test.cc LIBRARIES stonecutter::fuzz_targets)

if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  # Its main is libFuzzer's, but CMake wants a source.
  file(CONFIGURE OUTPUT nothing.cc CONTENT "")
  add_executable(fuzzer ${CMAKE_CURRENT_BINARY_DIR}/nothing.cc)
  target_link_libraries(fuzzer PRIVATE stonecutter::fuzz_targets)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
