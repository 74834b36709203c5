include(${PROJECT_SOURCE_DIR}/cmake/Migrations.cmake)
stonecutter_embed_migrations(sqlite sqlite_migrations sqlite_migrations.cc)

stonecutter_library(store
  SOURCES
    ${CMAKE_CURRENT_BINARY_DIR}/sqlite_migrations.cc
    sqlite/connection.cc sqlite/folder_lock.cc sqlite/play_reads.cc sqlite/play_writes.cc
    sqlite/player_reads.cc sqlite/player_writes.cc sqlite/schema.cc sqlite/sqlite_store.cc
    sqlite/view_reads.cc sqlite/writer.cc
  PUBLIC stonecutter::ports
  PRIVATE SQLite::SQLite3 fmt::fmt stonecutter::telemetry)
