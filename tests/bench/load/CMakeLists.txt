stonecutter_tool(bench_bare
  SOURCES ../bare/main.cc
  LIBRARIES PkgConfig::tcmalloc gRPC::grpc++ stonecutter_asio)

stonecutter_tool(bench_load
  SOURCES
    caller.cc crib.cc endurance.cc http1.cc http2.cc load.cc main.cc older_build.cc player.cc
    programs.cc races.cc replica.cc rig.cc speed.cc trials.cc wire.cc
    ../learning/cost.cc
    ../methods/methods.cc ../methods/playlist_calls.cc ../methods/recipes.cc ../methods/world.cc
    ../neighbours/board_deeds.cc ../neighbours/honest_players.cc ../neighbours/neighbour.cc
    ../neighbours/neighbours.cc ../neighbours/player_deeds.cc ../neighbours/race_deeds.cc
    ../playlists/boards.cc ../playlists/definitions.cc ../playlists/moves.cc
    ../retention/retention.cc
    ../seed/career.cc ../seed/seed_levels.cc ../seed/seeder.cc
  LIBRARIES
    PkgConfig::tcmalloc gRPC::grpc++ stonecutter::test_issuer stonecutter::test_postgres
    stonecutter::test_server)

add_library(slow_disk MODULE slow_disk.cc)
set_target_properties(slow_disk PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
stonecutter_compile(slow_disk)
add_dependencies(bench_load bench_bare slow_disk stonecutter stonecutter-verify ${example_game})
