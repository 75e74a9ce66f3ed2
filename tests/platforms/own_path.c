/* The arena starts itself to compile a bot, and the kernel may not know that this needs qemu. Preloaded,
 * this gives the script in OWN_PATH as the program's own path. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

ssize_t readlink(const char *link, char *buffer, size_t size) {
    if (strcmp(link, "/proc/self/exe") != 0) return readlinkat(AT_FDCWD, link, buffer, size);
    const char *path = getenv("OWN_PATH");
    size_t length = strnlen(path, size);
    memcpy(buffer, path, length);
    return (ssize_t)length;
}
