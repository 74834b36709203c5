#pragma once

#include "bench/methods/world.h"

namespace stonecutter::bench {

// How to time one call of a method, with whatever must be done before and after it.
struct Recipe {
  std::string_view method;  // Such as "PlayService/SubmitMove".
  std::string_view how;     // Where there is more than one way.
  std::function<Cost(World&)> call;
  int rounds = 41;
  std::string_view unit = "B";
};

// In the order in which to run them: those that remove data come last.
std::vector<Recipe> recipes();

}  // namespace stonecutter::bench
