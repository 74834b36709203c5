#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

// The service's bounds on what it takes, holds or does at once. Stores and programs have their own.
namespace stonecutter::service {

// Requests

// Room for a level and a try of any game together.
inline constexpr std::size_t kRequestLimit = std::size_t{64} << 10;
// An import is held in memory until all of it is proved.
inline constexpr std::size_t kImportLimit = std::size_t{16} << 20;
inline constexpr int kMostLevelsImported = 20'000;
// Moves wait behind the commit that retires them.
inline constexpr int kMostRetiredAtOnce = 1'000;
// In characters. A name fits a row of a board; a secret is too long to guess; a reason is a note.
inline constexpr std::size_t kLongestName = 32;
inline constexpr std::size_t kShortestDeviceSecret = 16;
inline constexpr std::size_t kLongestDeviceSecret = 128;
inline constexpr std::size_t kLongestReason = 500;
// Room for a subject, which OpenID Connect holds to this.
inline constexpr std::size_t kLongestSearchText = 255;
// Room for an email address.
inline constexpr std::size_t kLongestAdminTokenName = 64;

// Replies. Each stays well below the 4 MiB that a gRPC client takes by default.

inline constexpr int kUsualPageSize = 50;
inline constexpr int kLargestPageSize = 200;
// Of an export: so many moves, and in a player's as many runs or entries of the audit log.
inline constexpr int kMovesPerExportPage = 1'000;
// A page of long texts ends early.
inline constexpr std::size_t kMostBytesInPage = std::size_t{5} << 19;
// A player's summary is for a person to read. It has so many runs of each game and mode.
inline constexpr int kRunsInSummary = 10;
// In one entry of the audit log.
inline constexpr std::size_t kMostLevelsLogged = 20;
inline constexpr int kLevelsPerStatsPage = 1'000;
// Each page of a list that is in the order of some figure reads them all.
inline constexpr int kMostLevelsRanked = 5'000;
// A page of thumbnails must not fill the audit log, so an entry covers so long a look at secret
// levels.
inline constexpr std::chrono::hours kTimeCoveredByEntry{1};
inline constexpr int kMostFailuresListed = 1'000;
inline constexpr int kIdsPerExportLine = 1'000;
inline constexpr std::size_t kExportPartSize = std::size_t{64} << 10;
inline constexpr std::size_t kBackupPartSize = std::size_t{256} << 10;

// Each server, player and race

// Every game adds boards that stay in memory, and series to the metrics.
inline constexpr std::size_t kMostGames = 64;
// They are kept in memory, and listed in one reply.
inline constexpr int kMostAdminTokens = 1'000;
// They are all listed on the first page of a player's export.
inline constexpr int kMostDevices = 32;
// So many of a player's last levels are not dealt again. They take 4 bytes each, and are
// rewritten once in so many deals.
inline constexpr std::size_t kRecentLevels = 500;
inline constexpr std::size_t kDealsBetweenRewrites = 8;
// One player cannot take all the streams.
inline constexpr int kMostWatchesByPlayer = 16;
// Every move in a race rewrites the race, and loses to any other that comes first.
inline constexpr int kFewestRacers = 2;
inline constexpr int kMostRacers = 8;
// A searcher who has gone is not matched for ever.
inline constexpr std::chrono::seconds kLongestSearch{60};
// One who has not asked for news for so long is passed over meanwhile.
inline constexpr std::chrono::seconds kLongestSearchSilence{15};
// Nor does a lobby hold its racers' seats for ever.
inline constexpr std::chrono::minutes kLongestLobbyWait{10};
// A code is short, so it must not be there to be guessed for long.
inline constexpr std::chrono::minutes kLinkCodeLifetime{10};
// An operator's has to travel by email, and there are few of them.
inline constexpr std::chrono::hours kOperatorsLinkCodeLifetime{24};

// Far outside any real rating, and within what a board can hold.
inline constexpr double kHighestRatingListed = 100'000;

// Playlists

// Those that have ended too. They are all kept in memory.
inline constexpr std::size_t kMostPlaylists = 10'000;
// In characters.
inline constexpr std::size_t kLongestPlaylistName = 64;
inline constexpr std::size_t kLongestTitle = 100;
// An operator, or at worst a player, waits while they are made.
inline constexpr int kMostFreshLevels = 100;
inline constexpr std::chrono::seconds kLongestOperatorsWait{60};
// Each that is previewed has its levels made.
inline constexpr int kMostPeriodsAhead = 31;
inline constexpr std::size_t kPlaylistsInSummary = 20;
// The latest of a period. They put any share of its players within one in a hundred.
inline constexpr int kMostRunsInDropOut = 10'000;
// A player's export takes no more of them on a page, since each has a level.
inline constexpr int kHistoriesPerExportPage = 50;

// Games with a program

// Of a run's tries and their details. With every byte escaped, it still fits a line of an export.
inline constexpr std::int64_t kMostTextInRun = std::int64_t{8} << 20;
// A move counts from its arrival, so it must be stored well before its board is called final.
inline constexpr std::chrono::seconds kLongestWaitForVerdict{30};
// Every start judges them all again.
inline constexpr std::size_t kCasesOfEachKind = 32;
// After so many tries that make a program fail, their sender is refused until one is forgiven. That
// takes so long for each.
inline constexpr int kMostFailuresByPlayer = 5;
inline constexpr std::chrono::seconds kPlayerFailureTime{60};
inline constexpr int kMostFailuresByAddress = 25;
inline constexpr std::chrono::seconds kAddressFailureTime{30};

// Work at once. Past these a call is refused as OVERLOADED, rather than queued for longer than its
// caller would wait.

inline constexpr int kMostCallsInFlight = 4'096;
// Counted apart, so that idle watchers cannot crowd out moves.
inline constexpr int kMostStreams = 20'000;
// Each keeps its board in memory, and the ids of the players that it has listed.
inline constexpr int kMostExportsAtOnce = 4;
// Each holds a whole import.
inline constexpr int kMostImportsWaiting = 4;
// Of fresh levels, for a day or a period.
inline constexpr int kMostSetsWaiting = 256;
// Of entries for operators, in each game that has a program and in all the others together.
inline constexpr int kMostChecksWaiting = 16;
// Whoever follows the moves waits so long for those that are being committed, which takes
// milliseconds.
inline constexpr std::chrono::seconds kLongestWaitForCommits{1};
// Each failed commit means that a rival's went through, so few calls ever need more than two.
inline constexpr int kMostRounds = 32;
// The rest are ended in the next round, a moment later.
inline constexpr int kMostRacesEndedAtOnce = 256;
// The longest waiting. With more than this, most of them can be matched at once.
inline constexpr int kMostSearchesConsidered = 1'000;

// Enough of a choice that two replicas seldom reach for the same level.
inline constexpr std::size_t kMostReservedConsidered = 256;

// Bulk work. A slice is a few milliseconds of it, after which someone else has a turn.

// Each has a connection to the database, and one address never has more than one at work.
inline constexpr std::size_t kBulkThreads = 2;
inline constexpr int kRowsReadInSlice = 2'000;
// Moves wait while these are written.
inline constexpr int kRowsWrittenInSlice = 256;
// Each may change three rows. The fewer is for a busy server, where many moves would wait.
inline constexpr int kMovesLearnedInSlice = 256;
inline constexpr int kMovesLearnedWhenBusy = 64;
inline constexpr std::size_t kReceiptsSignedInSlice = 4;
inline constexpr int kEntriesExportedInSlice = 32;
// Enough to keep every core busy.
inline constexpr std::size_t kLevelsProvedInSlice = 64;

// Memory. Whatever has been dropped is read or made again, which costs time and nothing else.

// One for each game and mode of each player who is playing now.
inline constexpr std::size_t kProgressesCached = 200'000;
// Several times the default stock.
inline constexpr std::size_t kLevelsCached = 100'000;
// Players of adaptive playlists, each with so many results that the learner has yet to see.
inline constexpr std::size_t kAdaptivePlayersCached = 20'000;
inline constexpr std::size_t kMostUnlearnedMoves = 64;
inline constexpr std::size_t kNamesCached = 100'000;
inline constexpr std::size_t kReceiptsCached = 10'000;
// Those that game programs have drawn, if they have no more than so many bytes.
inline constexpr std::size_t kPicturesCached = 512;
inline constexpr std::size_t kLargestPictureCached = std::size_t{32} << 10;
// Around midnight, two days of each game are in play.
inline constexpr std::size_t kDailySetsCached = 2 * kMostGames;
// The fresh lists of periods that are being played.
inline constexpr std::size_t kFreshListsCached = 2'000;
// On top of the current ones.
inline constexpr std::size_t kPastBoardsLoaded = 8;
// On the past boards that only one address has read, besides the last that it asked for.
inline constexpr std::size_t kPastEntriesByAddress = 100'000;
// Of sign-outs and deletions. Whoever has a token from before them all must sign in again. One
// address cannot make so many in a day.
inline constexpr int kEndingsRemembered = 200'000;
// For each race that is watched. A watcher who is further behind reads from the store.
inline constexpr std::size_t kRaceEventsKept = 32;
// Forgetting a player or an address only fills its bucket early.
inline constexpr std::size_t kRateKeysRemembered = 100'000;
// Commits that the views have yet to show. With nobody reading a board, nothing else ends the wait.
inline constexpr int kLongestFeedBacklog = 256;

}  // namespace stonecutter::service
