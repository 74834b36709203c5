include(${PROJECT_SOURCE_DIR}/cmake/Migrations.cmake)
stonecutter_embed_migrations(sqlite sqlite_migrations sqlite_migrations.cc)
stonecutter_embed_migrations(postgres postgres_migrations postgres_migrations.cc)
find_package(PostgreSQL 14 REQUIRED)

stonecutter_library(store
  SOURCES
    ${CMAKE_CURRENT_BINARY_DIR}/postgres_migrations.cc
    ${CMAKE_CURRENT_BINARY_DIR}/sqlite_migrations.cc
    postgres/change_listener.cc postgres/dialect.cc postgres/group_commit.cc
    postgres/pg_connection.cc postgres/postgres_store.cc postgres/request.cc postgres/schema.cc
    sql/carry_over.cc sql/learned_columns.cc sql/learning_reads.cc sql/learning_writes.cc
    sql/level_lists.cc sql/level_writes.cc sql/move_log_reads.cc sql/operator_writes.cc
    sql/play_reads.cc sql/play_writes.cc sql/player_reads.cc
    sql/player_writes.cc sql/playlist_writes.cc sql/race_reads.cc sql/race_writes.cc
    sql/removal.cc sql/scores.cc sql/sql_store.cc sql/view_reads.cc sql/writer.cc
    sqlite/backup.cc sqlite/checkpointer.cc sqlite/connection.cc sqlite/dialect.cc
    sqlite/file_hook.cc sqlite/folder_lock.cc sqlite/page_cache.cc sqlite/schema.cc
    sqlite/sqlite_store.cc
    transfer.cc
  PUBLIC stonecutter::ports
  PRIVATE PostgreSQL::PostgreSQL SQLite::SQLite3 fmt::fmt stonecutter::telemetry)
