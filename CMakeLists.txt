cmake_minimum_required(VERSION 3.25)
project(stonecutter VERSION 0.1.0 LANGUAGES C CXX)

option(STONECUTTER_SDK "Build the client SDK" ON)
option(STONECUTTER_SERVER "Build the server and its command line, which need the SDK" ON)
option(STONECUTTER_WEB "Build the web page into the server" ON)
option(STONECUTTER_TESTS "Build the tests of whatever else is built" OFF)
option(STONECUTTER_VECTORS "Build the program that replays tests/vectors/" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Targets.cmake)

add_subdirectory(server/rules)
add_subdirectory(client-sdk/c)

if(STONECUTTER_SDK OR STONECUTTER_SERVER)
  find_package(Threads REQUIRED)
  find_package(Boost 1.81 CONFIG REQUIRED)
  find_package(Protobuf 3.21 REQUIRED)
  find_package(gRPC 1.51 CONFIG REQUIRED)
  find_package(tl-expected CONFIG REQUIRED)
  include(cmake/Asio.cmake)
  include(cmake/Protobuf.cmake)
  add_subdirectory(proto)
  add_subdirectory(client-sdk)
endif()

if(STONECUTTER_SERVER)
  add_subdirectory(server)
endif()

if(STONECUTTER_VECTORS OR STONECUTTER_TESTS)
  add_subdirectory(tests/vectors)
endif()

if(STONECUTTER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
