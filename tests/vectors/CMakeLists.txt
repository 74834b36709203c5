# The library is headers only, so the host's copy serves a cross build too. It is copied on its own
# because the rest of the host's include folder must stay out of such a build.
find_path(NLOHMANN_JSON_DIR nlohmann/json.hpp HINTS /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(COPY ${NLOHMANN_JSON_DIR}/nlohmann DESTINATION include)

add_executable(replay_vectors replay.cc)
target_include_directories(replay_vectors SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
target_compile_definitions(replay_vectors PRIVATE JSON_NO_IO)
target_compile_options(replay_vectors PRIVATE -fno-exceptions)
target_link_libraries(replay_vectors PRIVATE stonecutter::game_rules)
stonecutter_compile(replay_vectors)

if(STONECUTTER_TESTS)
  enable_testing()
  add_test(NAME Vectors.GiveTheSignature
    COMMAND sh -ec [[
      result=$(cat birds.jsonl shapes.jsonl refused.jsonl | "$0")
      echo "$result" | diff signature.txt -]] $<TARGET_FILE:replay_vectors>
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endif()
