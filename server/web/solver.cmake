# The target stonecutter_solver_wasm makes the module with which the page finds an answer. A game
# takes part by having a levels/answer.cc.
set(server ${PROJECT_SOURCE_DIR}/server)
file(GLOB solvers CONFIGURE_DEPENDS RELATIVE ${server} ${server}/games/*/levels/*.cc)
list(FILTER solvers EXCLUDE REGEX "/(draft|picture|tools)\\.cc$")

set(exports ${solvers})
list(FILTER exports INCLUDE REGEX "/answer\\.cc$")
list(TRANSFORM exports REPLACE "games/([^/]+)/.*" "\\1_answer")

stonecutter_wasm_module(stonecutter_solver_wasm solver.wasm
  SOURCES levels/play/hill_climber.cc ${solvers}
  DEPENDS ${server}/levels/* ${server}/games/*/levels/*
  EXPORTS ${exports})
