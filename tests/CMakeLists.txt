find_package(GTest 1.12 CONFIG REQUIRED)
find_package(GEOS 3.11 CONFIG REQUIRED)
include(GoogleTest)

# Under AddressSanitizer a process takes most of a second to start and to look for leaks. So a
# program that gives SHARDS runs there as that many processes, and elsewhere as one for each test.
function(stonecutter_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "OPTIMISED" "SHARDS" "SOURCES;LIBRARIES")
  add_executable(${name}_test ${arg_SOURCES})
  target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES} GTest::gmock_main)
  set_target_properties(${name}_test PROPERTIES STONECUTTER_OPTIMISED ${arg_OPTIMISED})
  stonecutter_compile(${name}_test)
  set(own_process *)
  if(arg_SHARDS AND CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize=address")
    set(own_process Generator.*)  # See alone.cmake.
    foreach(shard RANGE 1 ${arg_SHARDS})
      math(EXPR index "${shard} - 1")
      add_test(NAME ${name}.shard${shard} COMMAND ${name}_test --gtest_brief --gtest_filter=-${own_process}
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
      set_tests_properties(${name}.shard${shard} PROPERTIES COST 1
        ENVIRONMENT "GTEST_TOTAL_SHARDS=${arg_SHARDS};GTEST_SHARD_INDEX=${index}")
    endforeach()
  endif()
  gtest_discover_tests(${name}_test TEST_FILTER ${own_process} DISCOVERY_MODE PRE_TEST
    DISCOVERY_TIMEOUT 60 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

stonecutter_library(test_dice INCLUDE ${CMAKE_CURRENT_SOURCE_DIR}
  SOURCES support/dice.cc
  PUBLIC stonecutter::game_rules)

stonecutter_test(rules SHARDS 2
  SOURCES
    rules/birds_test.cc rules/cut_test.cc rules/math_test.cc rules/run_test.cc rules/shapes_test.cc
    rules/fast_shapes_test.cc
    support/geos.cc
  LIBRARIES stonecutter::test_dice GEOS::geos_c)

add_subdirectory(c-api)

if(NOT STONECUTTER_SERVER)
  return()
endif()

stonecutter_test(levels
  SOURCES levels/generate_test.cc levels/proof_test.cc
  LIBRARIES stonecutter::game_tools stonecutter::test_dice)

find_package(fmt 9 CONFIG REQUIRED)
find_package(OpenSSL 3 REQUIRED)
stonecutter_library(test_support INCLUDE ${CMAKE_CURRENT_SOURCE_DIR}
  SOURCES
    support/certificates.cc support/messages.cc support/process.cc support/proxy.cc
    support/raw_http.cc
  PUBLIC GTest::gmock stonecutter::sdk
  PRIVATE fmt::fmt OpenSSL::Crypto)

stonecutter_library(test_server INCLUDE ${CMAKE_CURRENT_SOURCE_DIR}
  SOURCES support/contest.cc support/exports.cc support/sums_game.cc support/test_server.cc
  PUBLIC stonecutter::game_readers stonecutter::game_tools stonecutter::server stonecutter::test_support
  PRIVATE stonecutter::store)

stonecutter_library(test_postgres INCLUDE ${CMAKE_CURRENT_SOURCE_DIR}
  SOURCES support/postgres.cc
  PUBLIC stonecutter::store stonecutter::test_support)

find_package(nlohmann_json 3.11 CONFIG REQUIRED)
stonecutter_library(test_issuer INCLUDE ${CMAKE_CURRENT_SOURCE_DIR}
  SOURCES support/issuer.cc
  PUBLIC nlohmann_json::nlohmann_json stonecutter::evidence stonecutter::test_support)

stonecutter_test(server SHARDS 16
  SOURCES
    accounts/identity_test.cc accounts/move_export_test.cc accounts/names_test.cc
    accounts/provider_keys_test.cc accounts/support_test.cc
    api/access_test.cc api/accounts_test.cc api/boards_test.cc api/catalogue_test.cc
    api/daily_test.cc api/exports_test.cc api/long_texts_test.cc api/pictures_test.cc
    api/play_test.cc api/retention_test.cc api/third_game_test.cc api/vectors_test.cc
    api/verify_test.cc
    architecture_test.cc
    bench/calibration/statistics_test.cc
    learning/dealing_test.cc learning/flags_test.cc learning/learner_test.cc
    learning/level_list_test.cc
    playlists/defining_test.cc playlists/drop_out_test.cc playlists/evidence_test.cc
    playlists/periods_test.cc
    playlists/playing_test.cc playlists/playlist_server.cc playlists/replicas_test.cc
    playlists/secrets_test.cc
    programs/failure_guard_test.cc programs/host_test.cc programs/pictures_test.cc
    programs/play_test.cc programs/versions_test.cc
    races/clock_test.cc races/entry_test.cc races/evidence_test.cc races/play_test.cc
    races/racing.cc races/schedule_test.cc races/waste_test.cc races/watch_test.cc
    store/contract_test.cc store/formats_test.cc store/learned_test.cc store/migration_test.cc
    store/page_cache_test.cc store/removal_test.cc store/schema_test.cc
    wire/codec_test.cc wire/printer_test.cc wire/text_file_test.cc
  LIBRARIES
    stonecutter::game_program stonecutter::telemetry stonecutter::test_issuer
    stonecutter::test_postgres stonecutter::test_server)

# These compute far more than they pass messages.
stonecutter_test(service OPTIMISED
  SOURCES
    bench/learning/crowd.cc
    learning/model_test.cc learning/suspicion_test.cc
    service/attempt_queue_test.cc
    service/dealing_test.cc service/display_names_test.cc service/fair_shares_test.cc
    service/ranking_test.cc service/rating_test.cc service/views_test.cc
  LIBRARIES stonecutter::store stonecutter::test_server)

set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_SOURCE_DIR}/alone.cmake)

find_package(SQLite3 3.37 REQUIRED)
stonecutter_test(proof
  SOURCES
    proof/checkpoint_test.cc proof/crowd.cc proof/crowd_audit.cc proof/disk_test.cc
    proof/faulty_disk.cc proof/process_test.cc
    replicas/agreement_test.cc replicas/failure_test.cc replicas/start_test.cc
  LIBRARIES SQLite::SQLite3 stonecutter::test_postgres stonecutter::test_server)
add_dependencies(proof_test stonecutter)

add_subdirectory(client-sdk)
add_subdirectory(deploy)
add_subdirectory(formats)
add_subdirectory(fuzz)
add_subdirectory(net)

stonecutter_test(e2e
  SOURCES
    e2e/account_commands_test.cc e2e/board_commands_test.cc e2e/game_check_test.cc
    e2e/game_program_test.cc e2e/level_commands_test.cc e2e/playlist_commands_test.cc
    e2e/race_test.cc e2e/serve_test.cc
  LIBRARIES stonecutter::test_issuer stonecutter::test_server)
if(TARGET gridlock)
  set(example_game gridlock)
endif()
add_dependencies(e2e_test first_run stonecutter stonecutter-verify ${example_game})

# Tools and benchmarks run only when asked for, and never under a sanitizer.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize")
  return()
endif()

function(stonecutter_tool name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} fmt::fmt)
  stonecutter_compile(${name})
endfunction()

stonecutter_tool(record_vectors
  SOURCES vectors/birds_cases.cc vectors/record.cc vectors/shapes_cases.cc
  LIBRARIES stonecutter::codec stonecutter::evidence stonecutter::game_codecs stonecutter::test_dice)

stonecutter_tool(record_format SOURCES formats/record.cc LIBRARIES stonecutter::test_server)

set(calibration careers.cc figures.cc findings.cc main.cc plot.cc rival.cc second_opinions.cc)
list(TRANSFORM calibration PREPEND bench/calibration/)
stonecutter_tool(calibrate SOURCES ${calibration} LIBRARIES stonecutter::server)

add_subdirectory(bench/engine)
add_subdirectory(bench/verify)

stonecutter_tool(bench_boards SOURCES bench/boards.cc LIBRARIES stonecutter::sdk stonecutter::server)
add_subdirectory(bench/learning)

add_subdirectory(bench/load)
