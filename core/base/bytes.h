// Runs of bytes, and the numbers in them: the one codec of every binary format.
#ifndef CORE_BASE_BYTES_H
#define CORE_BASE_BYTES_H
#include "core/base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *bytes; // A zero follows them, which `size` does not count.
    size_t size;
} CoreBytes;

bool core_bytes_create(CoreBytes *run, size_t size,
                       CoreError *error); // Unfilled, but for the zero.
void core_bytes_free(CoreBytes *run);     // Accepts {0}.

// Big-endian and little-endian numbers of up to 8 bytes. Each put gives the place after it.
static inline uint8_t *core_put_big(uint8_t *at, uint64_t number, int size) {
    for (int i = 0; i < size; i++) at[i] = (uint8_t)(number >> 8 * (size - 1 - i));
    return at + size;
}

static inline uint8_t *core_put_little(uint8_t *at, uint64_t number, int size) {
    for (int i = 0; i < size; i++) at[i] = (uint8_t)(number >> 8 * i);
    return at + size;
}

static inline uint64_t core_get_big(const uint8_t *at, int size) {
    uint64_t number = 0;
    for (int i = 0; i < size; i++) number = number << 8 | at[i];
    return number;
}

static inline uint64_t core_get_little(const uint8_t *at, int size) {
    uint64_t number = 0;
    for (int i = 0; i < size; i++) number |= (uint64_t)at[i] << 8 * i;
    return number;
}

__extension__ typedef unsigned __int128 CoreVarint;

// LEB128: seven bits a byte, lowest first, with the top bit set in all but the last.
static inline uint8_t *core_put_varint(uint8_t *at, CoreVarint number) {
    for (; number >= 0x80; number >>= 7) *at++ = (uint8_t)(number | 0x80);
    *at = (uint8_t)number;
    return at + 1;
}

// Once it has run out, every read gives NULL or 0, so a caller need check only at the end.
typedef struct {
    const uint8_t *at;
    size_t left;
    bool has_run_out;
} CoreByteReader;

static inline const uint8_t *core_take_bytes(CoreByteReader *reader, size_t size) {
    reader->has_run_out |= size > reader->left;
    if (reader->has_run_out) return NULL;
    reader->at += size;
    reader->left -= size;
    return reader->at - size;
}

static inline uint64_t core_take_big(CoreByteReader *reader, int size) {
    const uint8_t *at = core_take_bytes(reader, (size_t)size);
    return at ? core_get_big(at, size) : 0;
}

static inline uint64_t core_take_little(CoreByteReader *reader, int size) {
    const uint8_t *at = core_take_bytes(reader, (size_t)size);
    return at ? core_get_little(at, size) : 0;
}

// False if it runs out, or goes on past the byte that holds the last of so many bits.
static inline bool core_take_varint(CoreByteReader *reader, int bits, CoreVarint *number) {
    const uint8_t *byte = core_take_bytes(reader, 1);
    *number = byte ? *byte & 0x7f : 0;
    for (int shift = 7; byte && *byte >= 0x80; shift += 7) {
        byte = shift < bits ? core_take_bytes(reader, 1) : NULL;
        *number = byte ? *number | (CoreVarint)(*byte & 0x7f) << shift : 0;
    }
    return byte != NULL;
}
#endif
