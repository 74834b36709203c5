include(${PROJECT_SOURCE_DIR}/cmake/Migrations.cmake)
stonecutter_embed_migrations(sqlite sqlite_migrations sqlite_migrations.cc)

stonecutter_library(store
  SOURCES
    ${CMAKE_CURRENT_BINARY_DIR}/sqlite_migrations.cc
    sqlite/connection.cc sqlite/folder_lock.cc sqlite/reads.cc sqlite/schema.cc
    sqlite/sqlite_store.cc sqlite/writer.cc sqlite/writes.cc
  PUBLIC stonecutter::ports
  PRIVATE SQLite::SQLite3 fmt::fmt stonecutter::telemetry)
