#include "store/sqlite/page_cache.h"

#include <algorithm>

#include <sqlite3.h>

namespace stonecutter::store {
namespace {

// SQLite's own, which do all the work.
sqlite3_pcache_methods2& usual() {
  static sqlite3_pcache_methods2 methods{};
  return methods;
}

struct PageCache {
  sqlite3_pcache* pages;
  unsigned highest = 0;  // Of the numbers that pages were fetched under.
  int beyond = 0;        // How many have been given a higher number, as one is during a swap.
};

PageCache& cache_of(sqlite3_pcache* handle) { return *reinterpret_cast<PageCache*>(handle); }

template <auto Method, typename... Arguments>
auto pass_on(sqlite3_pcache* handle, Arguments... arguments) {
  return (usual().*Method)(cache_of(handle).pages, arguments...);
}

sqlite3_pcache* create_cache(int page_size, int extra_size, int purgeable) {
  sqlite3_pcache* pages = usual().xCreate(page_size, extra_size, purgeable);
  return pages != nullptr ? reinterpret_cast<sqlite3_pcache*>(new PageCache{pages}) : nullptr;
}

void destroy_cache(sqlite3_pcache* handle) {
  usual().xDestroy(cache_of(handle).pages);
  delete &cache_of(handle);
}

sqlite3_pcache_page* fetch_page(sqlite3_pcache* handle, unsigned number, int create) {
  PageCache& cache = cache_of(handle);
  sqlite3_pcache_page* page = usual().xFetch(cache.pages, number, create);
  if (page != nullptr) cache.highest = std::max(cache.highest, number);
  return page;
}

void renumber_page(sqlite3_pcache* handle, sqlite3_pcache_page* page, unsigned from, unsigned to) {
  PageCache& cache = cache_of(handle);
  cache.beyond += (to > cache.highest ? 1 : 0) - (from > cache.highest ? 1 : 0);
  usual().xRekey(cache.pages, page, from, to);
}

void drop_pages(sqlite3_pcache* handle, unsigned from) {
  PageCache& cache = cache_of(handle);
  if (from > cache.highest && cache.beyond == 0) return;
  usual().xTruncate(cache.pages, from);
  cache.highest = std::min(cache.highest, from - 1);
}

}  // namespace

void spare_page_caches_their_walk() {
  using Methods = sqlite3_pcache_methods2;
  if (sqlite3_config(SQLITE_CONFIG_GETPCACHE2, &usual()) != SQLITE_OK) return;
  Methods methods = usual();
  methods.xCreate = create_cache;
  methods.xDestroy = destroy_cache;
  methods.xFetch = fetch_page;
  methods.xRekey = renumber_page;
  methods.xTruncate = drop_pages;
  methods.xCachesize = pass_on<&Methods::xCachesize>;
  methods.xPagecount = pass_on<&Methods::xPagecount>;
  methods.xUnpin = pass_on<&Methods::xUnpin>;
  methods.xShrink = pass_on<&Methods::xShrink>;
  sqlite3_config(SQLITE_CONFIG_PCACHE2, &methods);
}

}  // namespace stonecutter::store
