// The fields that messages and the roster share.
#ifndef NET_BASE_CODEC_H
#define NET_BASE_CODEC_H
#include "core/base/bytes.h"

#include <string.h>

enum { NET_TEXT_LENGTH_BYTES = 2 };

static inline uint8_t *net_put_bytes(uint8_t *at, const void *bytes, size_t size) {
    if (size) memcpy(at, bytes, size);
    return at + size;
}

static inline uint8_t *net_put_text(uint8_t *at, const char *text) {
    return net_put_bytes(core_put_little(at, strlen(text), NET_TEXT_LENGTH_BYTES), text,
                         strlen(text));
}

static inline bool net_take_into(CoreByteReader *reader, void *bytes, size_t size) {
    const uint8_t *at = core_take_bytes(reader, size);
    if (at) memcpy(bytes, at, size);
    return at != NULL;
}

// False if it does not fit, or holds a zero.
static inline bool net_take_text(CoreByteReader *reader, char *text, size_t capacity) {
    const size_t size = core_take_little(reader, NET_TEXT_LENGTH_BYTES);
    if (size >= capacity || !net_take_into(reader, text, size)) return false;
    text[size] = '\0';
    return strlen(text) == size;
}

static inline bool net_is_all_taken(const CoreByteReader *reader) {
    return !reader->has_run_out && reader->left == 0;
}
#endif
