cmake_minimum_required(VERSION 3.25)
project(stonecutter VERSION 1.1.0 LANGUAGES C CXX)

option(STONECUTTER_SDK "Build the client SDK" ON)
option(STONECUTTER_GRPC "Give the SDK its gRPC transport" ON)
option(STONECUTTER_SERVER "Build the server and its command line, which need the SDK"
  ${PROJECT_IS_TOP_LEVEL})
option(STONECUTTER_WEB "Build the web page into the server" ON)
option(STONECUTTER_TESTS "Build the tests of whatever else is built" OFF)
option(STONECUTTER_VECTORS "Build the program that replays tests/vectors/" OFF)
option(STONECUTTER_INSTALL "Add install rules" ${PROJECT_IS_TOP_LEVEL})

if(STONECUTTER_SERVER AND NOT STONECUTTER_GRPC)
  message(FATAL_ERROR "The server needs gRPC. For the SDK without it, add -DSTONECUTTER_SERVER=OFF.")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Targets.cmake)

# Inside another project, only what that project links is built.
set(on_demand)
if(NOT PROJECT_IS_TOP_LEVEL AND NOT STONECUTTER_INSTALL)
  set(on_demand EXCLUDE_FROM_ALL)
endif()

add_subdirectory(server/rules ${on_demand})
add_subdirectory(server/games ${on_demand})
add_subdirectory(client-sdk/c ${on_demand})

if(STONECUTTER_SDK OR STONECUTTER_SERVER)
  find_package(Threads REQUIRED)
  find_package(Boost 1.81 CONFIG REQUIRED)
  find_package(Protobuf 3.21 REQUIRED)
  if(STONECUTTER_GRPC)
    find_package(gRPC 1.51 CONFIG REQUIRED)
  endif()
  find_package(tl-expected CONFIG REQUIRED)
  include(cmake/Asio.cmake)
  include(cmake/Protobuf.cmake)
  add_subdirectory(proto ${on_demand})
  add_subdirectory(server/wire ${on_demand})
  add_subdirectory(client-sdk ${on_demand})
endif()

if(STONECUTTER_INSTALL)
  include(cmake/InstallSdk.cmake)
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
