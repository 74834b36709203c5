#pragma once

namespace stonecutter::store {

// SQLite walks its whole cache after any commit that has put two pages in each other's place, to
// drop those past the end of the file. There are none, so this spares it the walk, and a large
// cache then costs a commit nothing. Call it once, before any other use of SQLite.
void spare_page_caches_their_walk();

}  // namespace stonecutter::store
