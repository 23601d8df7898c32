// Another process that runs one of our functions, for a library that bad input can crash or hang.
// It talks only to its parent, and except on Windows can open no file.
#ifndef CORE_OS_CHILD_H
#define CORE_OS_CHILD_H
#include "core/base/bytes.h"

typedef struct {
    intptr_t id;              // Of the child, in the parent.
    intptr_t channel;         // To the other.
    uint64_t memory_at_start; // In the child.
} CoreChild;

// It may read nothing else of the parent's, and must start no parallel loop.
typedef void CoreChildJob(CoreChild *parent, int variant, CoreBytes input);

// False, setting errno, if there can be no child. Otherwise call core_child_finish.
bool core_child_start(CoreChild *child, CoreChildJob *run, int variant, CoreBytes input);
#ifdef _WIN32
// There a child is this program started again. Returns only if it is not one.
void core_child_serve_if_asked(char **arguments);
#endif
// In the child: the processor time and the memory that it may take in all.
void core_child_limit(const CoreChild *parent, uint64_t seconds, uint64_t bytes);

// Either side may. Both wait for all the bytes, and are false once the other side has gone.
bool core_child_send(const CoreChild *other, const void *bytes, size_t size);
bool core_child_receive(const CoreChild *other, void *bytes, size_t size);

// Ends it if it still runs. False if it had run out of time.
bool core_child_finish(CoreChild *child);
#endif
