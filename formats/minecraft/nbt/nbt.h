// Minecraft's Named Binary Tags, big-endian and already inflated. Nothing is copied or allocated:
// a value points into the bytes, which format_nbt_open has checked from end to end.
#ifndef FORMATS_MINECRAFT_NBT_NBT_H
#define FORMATS_MINECRAFT_NBT_NBT_H
#include "core/base/bytes.h"

#include <string.h>

// Files hold these numbers.
typedef enum {
    FORMAT_NBT_NONE, // Ends a compound, and stands for a value that is missing.
    FORMAT_NBT_BYTE,
    FORMAT_NBT_SHORT,
    FORMAT_NBT_INT,
    FORMAT_NBT_LONG,
    FORMAT_NBT_FLOAT,
    FORMAT_NBT_DOUBLE,
    FORMAT_NBT_BYTES,
    FORMAT_NBT_STRING,
    FORMAT_NBT_LIST,
    FORMAT_NBT_COMPOUND,
    FORMAT_NBT_INTS,
    FORMAT_NBT_LONGS,
    FORMAT_NBT_TYPE_COUNT,
} FormatNbtType;

enum { FORMAT_NBT_DEEPEST = 512 }; // Of lists and compounds in one another: the game's own limit.

// {0} is a missing value. Every function accepts that, and a value of the wrong type.
typedef struct {
    const uint8_t *at; // The first byte of its number, text, items or members.
    uint32_t count;    // Of an array's or a list's items, or a string's bytes.
    uint8_t type;      // A FormatNbtType.
    uint8_t item_type; // Of a list or an array.
} FormatNbt;

// Not ended by a zero, and maybe not UTF-8.
typedef struct {
    const char *at;
    size_t length;
} FormatWord;

static inline FormatWord format_word(const char *text) { return (FormatWord){text, strlen(text)}; }
static inline bool format_words_are_same(FormatWord a, FormatWord b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.at, b.at, a.length) == 0);
}
static inline bool format_word_is(FormatWord word, const char *text) {
    return format_words_are_same(word, format_word(text));
}

// The root is a compound. Bytes after it are ignored. The message names the byte, but no file.
bool format_nbt_open(const uint8_t *bytes, size_t size, FormatNbt *root, CoreError *error);

// Each takes the first member or item off `rest`, which starts as a copy of the whole.
bool format_nbt_next_member(FormatNbt *rest, FormatWord *name, FormatNbt *member);
bool format_nbt_next_item(FormatNbt *rest, FormatNbt *item); // Of a list or an array.

// These step over all that comes before, so ask for several members at once.
FormatNbt format_nbt_member(FormatNbt compound, const char *name);
void format_nbt_members(FormatNbt compound, const char *const names[], int count,
                        FormatNbt members[]);

int64_t format_nbt_integer(FormatNbt value, int64_t otherwise); // Of any width.
FormatWord format_nbt_string(FormatNbt value);                  // Empty unless it is one.

// Of an array of longs. `index` is less than its count.
static inline uint64_t format_nbt_long_at(FormatNbt longs, size_t index) {
    uint64_t word;
    memcpy(&word, longs.at + sizeof word * index, sizeof word);
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? __builtin_bswap64(word) : word;
}
#endif
