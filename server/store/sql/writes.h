#pragma once

#include "service/ports/writes.h"
#include "store/sql/statement_batch.h"

// Each adds the statements of one write.
namespace stonecutter::store::writes {

void write(StatementBatch& batch, const service::AddPlayer& add);
void write(StatementBatch& batch, const service::AddDevice& add);
void write(StatementBatch& batch, const service::SetSubject& set);
void write(StatementBatch& batch, const service::IndexName& index);
void write(StatementBatch& batch, const service::SetLinkCode& set);
void write(StatementBatch& batch, const service::UseLinkCode& use);
void write(StatementBatch& batch, const service::RenamePlayer& rename);
void write(StatementBatch& batch, const service::SignOut& sign_out);
void write(StatementBatch& batch, const service::RemoveDevice& remove);
void write(StatementBatch& batch, const service::SetBanned& set);

void write(StatementBatch& batch, const service::KeepForIdentity& keep);
void write(StatementBatch& batch, const service::CarryOver& carry);
void write(StatementBatch& batch, const service::KeepRunsUntil& keep);
void write(StatementBatch& batch, const service::ForgetIdentities& forget);

void write(StatementBatch& batch, const service::AddKey& add);
void write(StatementBatch& batch, const service::AddAdminToken& add);
void write(StatementBatch& batch, const service::RemoveAdminToken& remove);
void write(StatementBatch& batch, const service::AddAudit& add);

void write(StatementBatch& batch, const service::AddGame& add);
void write(StatementBatch& batch, const service::AddLevel& add);
void write(StatementBatch& batch, const service::SetRetired& set);
void write(StatementBatch& batch, const service::TakeLevel& take);
void write(StatementBatch& batch, const service::TakeLevelForDay& take);
void write(StatementBatch& batch, const service::ReturnToReserve& give);
void write(StatementBatch& batch, const service::RevealLevel& reveal);
void write(StatementBatch& batch, const service::SaveCase& save);
void write(StatementBatch& batch, const service::SetCheckedThrough& set);
void write(StatementBatch& batch, const service::AddPlays& add);

void write(StatementBatch& batch, const service::SavePlaylist& save);
void write(StatementBatch& batch, const service::TakeLevelForPlaylist& take);
void write(StatementBatch& batch, const service::ReleaseLevel& release);

void write(StatementBatch& batch, const service::StartProgress& start);
void write(StatementBatch& batch, const service::AdvanceProgress& advance);
void write(StatementBatch& batch, const service::SetProgressAside& set);
void write(StatementBatch& batch, const service::RestoreProgress& restore);
void write(StatementBatch& batch, const service::RecordMove& record);
void write(StatementBatch& batch, const service::SaveRun& save);
void write(StatementBatch& batch, const service::SaveScore& save);
void write(StatementBatch& batch, const service::FlagRun& flag);
void write(StatementBatch& batch, const service::SetRunStatus& set);

void write(StatementBatch& batch, const service::SaveRace& save);
void write(StatementBatch& batch, const service::TakeSeat& take);
void write(StatementBatch& batch, const service::MatchSeat& match);
void write(StatementBatch& batch, const service::FreeSeat& free);
void write(StatementBatch& batch, const service::PlaceRun& place);
void write(StatementBatch& batch, const service::SaveRating& save);
void write(StatementBatch& batch, const service::RenewSearch& renew);

void write(StatementBatch& batch, const service::ErasePlayer& erase);
void write(StatementBatch& batch, const service::EraseHistory& erase);
void write(StatementBatch& batch, const service::DropRun& drop);
void write(StatementBatch& batch, const service::EraseRace& erase);
void write(StatementBatch& batch, const service::RemoveMoves& remove);
void write(StatementBatch& batch, const service::TrimFeed& trim);

void write(StatementBatch& batch, const service::SaveLearned& learned);
void write(StatementBatch& batch, const service::SaveReview& saved);
// After any change to the player's ban or to a run's `doubted`. The player must have been touched.
void update_distrust(StatementBatch& batch, service::Id player);

// An empty commit still writes something, so that it shows whether writing works.
inline void write_all(StatementBatch& batch, const std::vector<service::Write>& commit) {
  if (commit.empty()) batch.note(Changed::kNothing, 0);
  for (const service::Write& any : commit)
    std::visit([&](const auto& own) { write(batch, own); }, any);
}

}  // namespace stonecutter::store::writes
