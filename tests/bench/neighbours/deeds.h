#pragma once

#include "bench/neighbours/neighbour.h"
#include "bench/seed/seeder.h"
#include "service/options.h"

// What a neighbour does, and the data that it needs. Each deed begins its spell, and says in a few
// words what came of it.
namespace stonecutter::bench::deeds {

void seed_many_runs(Seeder& seeder);
std::string ask_for_replays(Neighbour& neighbour);
std::string list_all_runs(Neighbour& neighbour);
void seed_many_moves(Seeder& seeder);
std::string delete_veteran(Neighbour& neighbour);
std::string move_in_a_crowd(Neighbour& neighbour);
std::string come_and_go(Neighbour& neighbour);
std::string import_empty_json(Neighbour& neighbour);
std::string import_empty_binary(Neighbour& neighbour);

void seed_large_boards(Seeder& seeder);
std::string drop_exports(Neighbour& neighbour);
std::string cycle_past_boards(Neighbour& neighbour);
void seed_one_board(Seeder& seeder);
std::string hold_exports(Neighbour& neighbour);
std::string read_export_slowly(Neighbour& neighbour);

void seed_reserve(Seeder& seeder);
std::string abandon_races(Neighbour& neighbour);
std::string crowd_a_lobby(Neighbour& neighbour);
std::string cancel_watches(Neighbour& neighbour);

// A player's calls a second, by default.
inline double full_rate() { return service::Options().player_rate.per_second; }

}  // namespace stonecutter::bench::deeds
