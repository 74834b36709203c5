#include "service/admin/backup_handlers.h"

#include "service/limits.h"
#include "service/players/audit_log.h"
#include "service/support/permit.h"

namespace stonecutter::service {

Task<> BackupHandlers::back_up(const Caller& caller, const v1::BackupRequest&, const Send& send) {
  const Permit permit(free_permits_);
  const auto file = co_await store_->back_up();
  v1::BackupResponse part;
  part.set_total_size(file->seekg(0, std::ios::end).tellg());
  file->seekg(0);
  for (auto left = static_cast<std::size_t>(part.total_size()); left > 0;
       left -= part.data().size()) {
    std::string& data = *part.mutable_data();
    data.resize(std::min(left, kBackupPartSize));
    if (!co_await reader_.run([&] { return file->read(data.data(), std::ssize(data)).good(); }))
      throw std::runtime_error("cannot read the copy of the database back");
    co_await send(part);
  }
  // It gives away the keys, so it is logged. A server that cannot write must still be backed up.
  if (store_->is_writable()) co_await commit_audited(context_, caller, {.action = "Backup"});
}

}  // namespace stonecutter::service
