#include <gtest/gtest.h>

#include "fuzz/targets.h"

namespace stonecutter::fuzz {
namespace {

// Seeds that had gone stale would leave a fuzzer knocking at the first check.
TEST(Fuzz, EachTargetAcceptsItsSeedsAndRefusesNonsense) {
  for (const auto& [name, target] : targets()) {
    const Inputs seeds = target.seeds();
    EXPECT_FALSE(seeds.empty()) << name;
    for (const std::string& seed : seeds) EXPECT_TRUE(target.run(seed)) << name << ": " << seed;
    EXPECT_FALSE(target.run("\xff nonsense")) << name;
  }
}

}  // namespace
}  // namespace stonecutter::fuzz
