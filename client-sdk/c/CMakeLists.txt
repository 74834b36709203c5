# The rules as a C API: static, shared and WebAssembly. Each is one file that holds the rules too.
include(GNUInstallDirs)

set(sources src/birds.cc src/boundary.cc src/run.cc src/shapes.cc)
set_target_properties(stonecutter_rules_core stonecutter_game_rules
  PROPERTIES POSITION_INDEPENDENT_CODE ON)

function(stonecutter_c_library name kind)
  set(target stonecutter_${name})
  add_library(${target} ${kind} ${sources}
    $<TARGET_OBJECTS:stonecutter_rules_core> $<TARGET_OBJECTS:stonecutter_game_rules>)
  add_library(stonecutter::${name} ALIAS ${target})
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-fno-exceptions>)
  target_include_directories(${target}
    PUBLIC
      $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${PROJECT_SOURCE_DIR}/server)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  stonecutter_compile(${target})
  if(STONECUTTER_INSTALL)
    install(TARGETS ${target} EXPORT stonecutter
      ARCHIVE COMPONENT c LIBRARY COMPONENT c RUNTIME COMPONENT c)
  endif()
endfunction()

stonecutter_c_library(c STATIC)
if(STONECUTTER_INSTALL)
  install(DIRECTORY include/ TYPE INCLUDE COMPONENT c)
endif()

get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared_libraries)
  stonecutter_c_library(c_shared SHARED)
  set_target_properties(stonecutter_c_shared PROPERTIES OUTPUT_NAME stonecutter_c)
  # It carries its own C++ runtime and exports only the API, so it cannot clash with an engine's.
  if(WIN32)
    target_compile_definitions(stonecutter_c_shared PRIVATE STONECUTTER_C_EXPORTS)
    set_target_properties(stonecutter_c_shared PROPERTIES PREFIX "")
    target_link_options(stonecutter_c_shared PRIVATE $<$<BOOL:${MINGW}>:-static>)
  elseif(NOT APPLE)
    target_link_options(stonecutter_c_shared PRIVATE -static-libstdc++ -static-libgcc
      LINKER:--gc-sections LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  endif()
endif()

include(wasm.cmake)
