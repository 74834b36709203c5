// Preloaded into a server, it makes each of SQLite's writes take a quarter of a millisecond longer.
#include <sys/syscall.h>
#include <unistd.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's are reserved
extern "C" ssize_t pwrite64(int descriptor, const void* bytes, size_t size, off64_t offset) {
  usleep(250);
  return syscall(SYS_pwrite64, descriptor, bytes, size, offset);
}
