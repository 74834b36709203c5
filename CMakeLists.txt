cmake_minimum_required(VERSION 3.25)
project(stonecutter VERSION 0.1.0 LANGUAGES C CXX)

option(STONECUTTER_SDK "Build the client SDK" ON)
option(STONECUTTER_SERVER "Build the server and its command line, which need the SDK" ON)
option(STONECUTTER_TESTS "Build the tests of whatever else is built" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Targets.cmake)

find_package(Threads REQUIRED)
find_package(tl-expected CONFIG REQUIRED)
add_subdirectory(server/rules)
add_subdirectory(server/levels)

if(STONECUTTER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
