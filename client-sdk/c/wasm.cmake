# The target stonecutter_wasm makes stonecutter_c.wasm, whatever the rest of the build is for. It is
# built only when it is asked for, so nothing else needs its toolchain.
find_program(STONECUTTER_WASM_COMPILER NAMES clang++-19 clang++ DOC "Clang, with wasm32-wasi's libc++")
if(NOT STONECUTTER_WASM_COMPILER)
  return()
endif()

file(GLOB_RECURSE rules CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/server
  ${PROJECT_SOURCE_DIR}/server/rules/*.cc ${PROJECT_SOURCE_DIR}/server/games/*/rules/*.cc)
set(whole ${rules} ${sources})
list(TRANSFORM whole REPLACE "(.+)" "#include \"\\1\"\n")
list(JOIN whole "" whole)
file(CONFIGURE OUTPUT wasm.cc CONTENT "${whole}")

set(header include/stonecutter/rules.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} declarations)
string(REGEX MATCHALL "STONECUTTER_API int32_t [a-z_]+" exports "${declarations}")
list(TRANSFORM exports REPLACE ".* " "-Wl,--export=")

set(module ${CMAKE_CURRENT_BINARY_DIR}/stonecutter_c.wasm)
set(compiler ${STONECUTTER_WASM_COMPILER} --target=wasm32-wasi -O2)
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/server/rules/* ${PROJECT_SOURCE_DIR}/server/games/*/rules/* include/* src/*)
add_custom_command(OUTPUT ${module}
  COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${compiler} -std=c++20 -fno-exceptions
    -I${PROJECT_SOURCE_DIR}/server -I${CMAKE_CURRENT_SOURCE_DIR} -I${CMAKE_CURRENT_SOURCE_DIR}/include
    -c wasm.cc -o wasm.o
  COMMAND ${compiler} -mexec-model=reactor -s ${exports}
    -Wl,--export=malloc,--export=free,--stack-first,-z,stack-size=262144
    wasm.o -o ${module}
  DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/wasm.cc ${inputs}
  COMMENT "Compiling the rules to WebAssembly"
  VERBATIM)
add_custom_target(stonecutter_wasm DEPENDS ${module})
set_target_properties(stonecutter_wasm PROPERTIES STONECUTTER_MODULE ${module})
if(STONECUTTER_INSTALL)
  install(FILES ${module} TYPE LIB COMPONENT c OPTIONAL)
endif()
