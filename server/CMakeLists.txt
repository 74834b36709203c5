if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  message(FATAL_ERROR "GCC 12 miscompiles the server's coroutines. Use Clang (cmake --preset "
    "release), or build only the rules and the SDK with -DSTONECUTTER_SERVER=OFF.")
endif()

find_package(CLI11 2.1 CONFIG REQUIRED)
find_package(CURL 7.85 REQUIRED)
# Before 3.0.3, EVP_MAC_init with no key does not start again, so HMACs would be wrong. The SDK makes
# none, and takes any OpenSSL 3.
find_package(OpenSSL 3.0.3 REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(SQLite3 3.37 REQUIRED)
find_package(absl CONFIG REQUIRED)
find_package(fmt 9 CONFIG REQUIRED)
find_package(nlohmann_json 3.11 CONFIG REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(simdjson CONFIG REQUIRED)
find_package(spdlog 1.10 CONFIG REQUIRED)
find_package(tomlplusplus 3.3 CONFIG REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

foreach(room levels learning evidence telemetry service store web net cli)
  add_subdirectory(${room})
endforeach()

if(STONECUTTER_WEB)
  add_subdirectory(${PROJECT_SOURCE_DIR}/examples/gridlock gridlock)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/Package.cmake)
