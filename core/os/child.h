// A copy of this process that runs one function, for a library that bad input can crash or hang. It
// can open no file, and talks only to its parent.
#ifndef CORE_OS_CHILD_H
#define CORE_OS_CHILD_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int id;                   // Of the child, in the parent.
    int socket;               // To the other.
    uint64_t memory_at_start; // In the child.
} CoreChild;

// `run` has only the calling thread, so it must start no parallel loop. False, setting errno, if
// there can be no child. Otherwise call core_child_finish.
bool core_child_start(CoreChild *child, void (*run)(CoreChild *parent, void *context),
                      void *context);
// In the child: the processor time and the memory that it may take in all.
void core_child_limit(const CoreChild *parent, uint64_t seconds, uint64_t bytes);

// Either side may. Both wait for all the bytes, and are false once the other side has gone.
bool core_child_send(const CoreChild *other, const void *bytes, size_t size);
bool core_child_receive(const CoreChild *other, void *bytes, size_t size);

// Ends it if it still runs. False if it had run out of time.
bool core_child_finish(CoreChild *child);
#endif
