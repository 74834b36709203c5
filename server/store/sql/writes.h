#pragma once

#include "service/ports/writes.h"
#include "store/sql/statement_batch.h"

// Each adds the statements of one write.
namespace stonecutter::store::writes {

void write(Batch& batch, const service::AddKey& add);
void write(Batch& batch, const service::AddPlayer& add);
void write(Batch& batch, const service::AddDevice& add);
void write(Batch& batch, const service::SetLinkCode& set);
void write(Batch& batch, const service::UseLinkCode& use);
void write(Batch& batch, const service::RenamePlayer& rename);
void write(Batch& batch, const service::SignOut& sign_out);
void write(Batch& batch, const service::SetBanned& set);
void write(Batch& batch, const service::ErasePlayer& erase);
void write(Batch& batch, const service::AddAudit& add);

void write(Batch& batch, const service::AddLevel& add);
void write(Batch& batch, const service::SetRetired& set);
void write(Batch& batch, const service::TakeLevel& take);
void write(Batch& batch, const service::RevealLevel& reveal);
void write(Batch& batch, const service::AddPlays& add);

void write(Batch& batch, const service::StartProgress& start);
void write(Batch& batch, const service::AdvanceProgress& advance);
void write(Batch& batch, const service::RecordMove& record);
void write(Batch& batch, const service::SaveRun& save);
void write(Batch& batch, const service::SaveScore& save);
void write(Batch& batch, const service::FlagRun& flag);
void write(Batch& batch, const service::SetRunStatus& set);

void write(Batch& batch, const service::SaveRace& save);
void write(Batch& batch, const service::TakeSeat& take);
void write(Batch& batch, const service::MatchSeat& match);
void write(Batch& batch, const service::FreeSeat& free);
void write(Batch& batch, const service::PlaceRun& place);
void write(Batch& batch, const service::SaveRating& save);

// An empty commit still writes something, so that it shows whether writing works.
inline void write_all(Batch& batch, const std::vector<service::Write>& commit) {
  if (commit.empty()) batch.note(Changed::kNothing, 0);
  for (const service::Write& any : commit)
    std::visit([&](const auto& own) { write(batch, own); }, any);
}

}  // namespace stonecutter::store::writes
