# How every target of this project is compiled.

option(STONECUTTER_WERROR "Treat warnings as errors" OFF)
option(STONECUTTER_UNITY "Compile each folder of a target as one unit" OFF)
option(STONECUTTER_PRECOMPILE "For the presets with a sanitizer: see QuickBuild.cmake" OFF)

include(${CMAKE_CURRENT_LIST_DIR}/QuickBuild.cmake)

# Most of a file's time in the compiler and in clang-tidy goes on Asio's and protobuf's headers, so
# a folder's files share one reading of them. CMake's own unity files hold absolute paths, which
# would keep ccache from serving another checkout.
function(stonecutter_join_sources target)
  get_target_property(sources ${target} SOURCES)
  set(kept)
  set(units)
  foreach(source ${sources})
    if(IS_ABSOLUTE ${source} OR NOT source MATCHES "\\.cc$")
      list(APPEND kept ${source})
      continue()
    endif()
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "${target}_${folder}" unit)
    file(RELATIVE_PATH path ${CMAKE_CURRENT_BINARY_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${source})
    string(APPEND text_${unit} "#include \"${path}\"  // NOLINT(bugprone-suspicious-include)\n")
    list(APPEND units ${unit})
  endforeach()
  list(REMOVE_DUPLICATES units)
  foreach(unit ${units})
    file(CONFIGURE OUTPUT ${unit}.unit.cc CONTENT "${text_${unit}}")
    list(APPEND kept ${CMAKE_CURRENT_BINARY_DIR}/${unit}.unit.cc)
  endforeach()
  set_target_properties(${target} PROPERTIES SOURCES "${kept}")
endfunction()

# For a target whose sources are all listed by now.
function(stonecutter_compile target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow
      # Leaving a member out of an initializer is how its default is asked for.
      -Wno-missing-field-initializers
      $<$<BOOL:${STONECUTTER_WERROR}>:-Werror>)
  endif()
  stonecutter_compile_quickly(${target})
  if(STONECUTTER_UNITY)
    stonecutter_join_sources(${target})
  endif()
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
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${arg_INCLUDE}>)
  target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  stonecutter_compile(${target})
endfunction()
