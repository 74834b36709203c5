# How every target of this project is compiled.

option(STONECUTTER_WERROR "Treat warnings as errors" OFF)

function(stonecutter_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow
    # Leaving a member out of an initializer is how its default is asked for.
    -Wno-missing-field-initializers
    $<$<BOOL:${STONECUTTER_WERROR}>:-Werror>)
endfunction()

# Adds the static library stonecutter::<name>, whose headers are included as "<room>/<file>.h"
# or, given INCLUDE, from that folder.
function(stonecutter_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "INCLUDE" "SOURCES;PUBLIC;PRIVATE")
  if(NOT arg_INCLUDE)
    set(arg_INCLUDE ${PROJECT_SOURCE_DIR}/server)
  endif()
  set(target stonecutter_${name})
  add_library(${target} STATIC ${arg_SOURCES})
  add_library(stonecutter::${name} ALIAS ${target})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC ${arg_INCLUDE})
  target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  stonecutter_warnings(${target})
endfunction()
