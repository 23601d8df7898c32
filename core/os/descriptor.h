// Open files, for work on part of one. A function that fails leaves the cause in errno, and one
// that opens then gives -1.
#ifndef CORE_OS_DESCRIPTOR_H
#define CORE_OS_DESCRIPTOR_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CORE_STANDARD_INPUT, CORE_STANDARD_OUTPUT, CORE_STANDARD_ERROR };

int core_descriptor_open(const char *path, bool for_writing); // Does not wait for a pipe's writer.
int core_descriptor_open_to_read_all(const char *path);       // This does.
int core_descriptor_open_nameless(const char *folder);        // A new file, gone once it is closed.
int core_descriptor_open_for_lock(const char *path); // Creates it if need be. Follows no link.
const char *core_temporary_folder(void);             // TMPDIR, or else the system's.
void core_descriptor_close(int descriptor);          // Accepts -1.

// These give the bytes read, or -1. The first waits for some, and gives 0 at the end. The second
// gives fewer than `size` only at the end.
int64_t core_descriptor_read(int descriptor, void *bytes, size_t size);
int64_t core_descriptor_read_at(int descriptor, uint64_t offset, void *bytes, size_t size);
bool core_descriptor_write_at(int descriptor, uint64_t offset, const void *bytes, size_t size);
bool core_descriptor_sync(int descriptor);

// Fails with EAGAIN if another descriptor has it, even one of this process. The lock ends with the
// descriptor, and so with the process, however that ends.
bool core_descriptor_lock_byte(int descriptor, uint64_t offset);
// When the file was created, in nanoseconds since 1970. 0 if its file system does not say.
uint64_t core_descriptor_born_at(int descriptor);
bool core_descriptor_is_terminal(int descriptor);
// Would a read, or a write of up to a page, come back at once? It may then still fail.
bool core_descriptor_is_ready(int descriptor, bool for_writing);
#endif
