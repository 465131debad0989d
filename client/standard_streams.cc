// Linked into each program, and not part of the library.

#include <fcntl.h>
#include <unistd.h>

#include <initializer_list>

namespace {

// If a standard stream is closed, a socket or a store's file would get its number and then our
// output. This fills the gap with a descriptor that fails as the closed one would.
void ReserveStandardStreams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

// gRPC opens descriptors while its library loads, so main would be too late.
[[gnu::section(".preinit_array"),
  gnu::used]] void (*const kBeforeLibraries)() = ReserveStandardStreams;

}  // namespace
