# The target stonecutter_wasm makes stonecutter_c.wasm.
include(${PROJECT_SOURCE_DIR}/cmake/Wasm.cmake)
if(NOT STONECUTTER_WASM_COMPILER)
  return()
endif()

set(header include/stonecutter/rules.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} declarations)
string(REGEX MATCHALL "STONECUTTER_API int32_t [a-z_]+" exports "${declarations}")
list(TRANSFORM exports REPLACE ".* " "")

stonecutter_wasm_module(stonecutter_wasm stonecutter_c.wasm
  SOURCES ${sources}
  INCLUDES ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/include
  DEPENDS include/* src/*
  EXPORTS ${exports})
if(STONECUTTER_INSTALL)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/stonecutter_c.wasm TYPE LIB COMPONENT c OPTIONAL)
endif()
