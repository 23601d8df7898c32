// Runs of bytes, and big-endian numbers in them.
#ifndef SVO_WORLD_BYTES_H
#define SVO_WORLD_BYTES_H
#include "core/os/file.h"

#include <stdlib.h>

// Unfilled, but for the zero that follows a CoreBytes.
static inline bool svo_bytes_create(CoreBytes *run, size_t size, CoreError *error) {
    run->bytes = malloc(size + 1);
    run->size = run->bytes ? size : 0;
    if (run->bytes) run->bytes[size] = 0;
    if (!run->bytes) core_fail_out_of_memory(error);
    return run->bytes != NULL;
}

// Returns the place after the number.
static inline uint8_t *svo_put_number(uint8_t *at, uint64_t number, int size) {
    for (int i = 0; i < size; i++) at[i] = (uint8_t)(number >> 8 * (size - 1 - i));
    return at + size;
}

static inline uint64_t svo_get_number(const uint8_t *at, int size) {
    uint64_t number = 0;
    for (int i = 0; i < size; i++) number = number << 8 | at[i];
    return number;
}

typedef struct {
    const uint8_t *at;
    size_t left;
    bool has_run_out;
} SvoByteReader;

// NULL past the end.
static inline const uint8_t *svo_take_bytes(SvoByteReader *reader, size_t size) {
    reader->has_run_out |= size > reader->left;
    if (reader->has_run_out) return NULL;
    reader->at += size;
    reader->left -= size;
    return reader->at - size;
}

// 0 past the end.
static inline uint64_t svo_take_number(SvoByteReader *reader, int size) {
    const uint8_t *at = svo_take_bytes(reader, (size_t)size);
    return at ? svo_get_number(at, size) : 0;
}
#endif
