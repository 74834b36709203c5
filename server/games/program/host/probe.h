#pragma once

#include "games/program/host/connection.h"

namespace stonecutter::program {

// How a program treats its pipes, which a Pool sees only as silence.
struct PipeManners {
  bool answers = false;  // At least once its input has ended.
  bool answers_at_once = false;
  bool ends_with_its_input = false;
};

// Sends the request to one process whose input then ends, and to another whose input stays open.
PipeManners probe_pipes(const Launch& launch, std::string_view method, std::string_view params,
                        std::chrono::milliseconds patience);

}  // namespace stonecutter::program
