# WebAssembly modules of the rules and more, whatever the rest of the build is for. One is built
# only when it is asked for, so nothing else needs its toolchain.
find_program(STONECUTTER_WASM_COMPILER NAMES clang++-19 clang++ DOC "Clang, with wasm32-wasi's libc++")

# Adds `target`, which makes the module `file` and names it in its property STONECUTTER_MODULE. The
# SOURCES are found in server/ or in the INCLUDES, and DEPENDS has patterns for all that they read.
function(stonecutter_wasm_module target file)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;INCLUDES;DEPENDS;EXPORTS")
  set(server ${PROJECT_SOURCE_DIR}/server)
  file(GLOB_RECURSE whole CONFIGURE_DEPENDS RELATIVE ${server}
    ${server}/rules/*.cc ${server}/games/*/rules/*.cc)
  list(APPEND whole ${arg_SOURCES})
  list(TRANSFORM whole REPLACE "(.+)" "#include \"\\1\"\n")
  list(JOIN whole "" whole)
  file(CONFIGURE OUTPUT wasm.cc CONTENT [[${whole}
// The C++ library prints before it aborts. These trap instead, so the module imports nothing.
void std::__libcpp_verbose_abort(const char*, ...) { __builtin_trap(); }
extern "C" void abort_message(const char*, ...) { __builtin_trap(); }
]])

  list(TRANSFORM arg_INCLUDES PREPEND -I)
  list(TRANSFORM arg_EXPORTS PREPEND -Wl,--export=)
  set(module ${CMAKE_CURRENT_BINARY_DIR}/${file})
  set(compiler ${STONECUTTER_WASM_COMPILER} --target=wasm32-wasi -O2)
  file(GLOB_RECURSE inputs CONFIGURE_DEPENDS
    ${server}/rules/* ${server}/games/*/rules/* ${arg_DEPENDS})
  add_custom_command(OUTPUT ${module}
    COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${compiler} -std=c++20 -fno-exceptions
      -I${server} ${arg_INCLUDES} -c wasm.cc -o wasm.o
    COMMAND ${compiler} -mexec-model=reactor -s ${arg_EXPORTS}
      -Wl,--export=malloc,--export=free,--stack-first,-z,stack-size=262144
      wasm.o -o ${module}
    DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/wasm.cc ${inputs}
    COMMENT "Compiling ${file}"
    VERBATIM)
  add_custom_target(${target} DEPENDS ${module})
  set_target_properties(${target} PROPERTIES STONECUTTER_MODULE ${module})
endfunction()
