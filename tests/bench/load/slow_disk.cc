// Preloaded into a server, it slows SQLite's writes by a quarter of a millisecond for each 4 KiB.
#include <sys/syscall.h>
#include <unistd.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's are reserved
extern "C" ssize_t pwrite64(int descriptor, const void* bytes, size_t size, off64_t offset) {
  usleep(static_cast<useconds_t>(250 * size / 4096));
  return syscall(SYS_pwrite64, descriptor, bytes, size, offset);
}
