#pragma once

namespace stonecutter::store {

// The name of a VFS that passes everything on to the default one, but gathers the WAL's frames into
// a few large writes. SQLite would make two system calls for each page.
//
// A frame may not reach the file until it is synced or read, so the connection must sync every
// commit.
const char* gathering_vfs();

}  // namespace stonecutter::store
