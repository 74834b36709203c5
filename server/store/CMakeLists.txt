include(${PROJECT_SOURCE_DIR}/cmake/Migrations.cmake)
stonecutter_embed_migrations(sqlite sqlite_migrations sqlite_migrations.cc)

stonecutter_library(store
  SOURCES
    ${CMAKE_CURRENT_BINARY_DIR}/sqlite_migrations.cc
    sql/level_writes.cc sql/play_reads.cc sql/play_writes.cc sql/player_reads.cc
    sql/player_writes.cc sql/race_reads.cc sql/race_writes.cc sql/sql_store.cc sql/view_reads.cc
    sql/writer.cc
    sqlite/backup.cc sqlite/connection.cc sqlite/dialect.cc sqlite/folder_lock.cc sqlite/schema.cc
    sqlite/sqlite_store.cc
  PUBLIC stonecutter::ports
  PRIVATE SQLite::SQLite3 fmt::fmt stonecutter::telemetry)
