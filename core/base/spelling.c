#include "core/base/spelling.h"

#include "core/base/accents.h"
#include "core/base/text.h"
#include "core/math/maths.h"

enum { MOST_PARTS = 16, MOST_PARTS_OF_A_LETTER = 4 };

// Gives a text's characters with each accent after its letter, in one order. Starts as {text}.
typedef struct {
    const char *at;
    uint32_t parts[MOST_PARTS]; // A letter and its accents.
    int count, taken;
} Reader;

static void add_parts(Reader *reader, uint32_t character) {
    uint32_t base = 0;
    if (core_split_accent(character, &base, &character)) add_parts(reader, base);
    int place = reader->count++, rank = core_accent_class(character);
    for (; rank && place > 0 && core_accent_class(reader->parts[place - 1]) > rank; place--)
        reader->parts[place] = reader->parts[place - 1];
    reader->parts[place] = character;
}

static bool is_at_accent(const char *at) { return core_accent_class(core_text_next(&at)) != 0; }

static uint32_t read_part(Reader *reader) {
    if (reader->taken < reader->count) return reader->parts[reader->taken++];
    uint8_t first_byte = (uint8_t)*reader->at;
    uint32_t character = core_text_next(&reader->at);
    // Bytes that are not UTF-8 must differ from each other, and from every character.
    if (character == CORE_TEXT_REPLACEMENT) return UINT32_MAX - first_byte;
    reader->count = 0;
    add_parts(reader, character);
    while (reader->count + MOST_PARTS_OF_A_LETTER <= MOST_PARTS && is_at_accent(reader->at))
        add_parts(reader, core_text_next(&reader->at));
    reader->taken = 1;
    return reader->parts[0];
}

static uint32_t lower_case(uint32_t part) { return part >= 'A' && part <= 'Z' ? part + 32 : part; }

static bool match(const char *a, const char *b, bool in_any_case) {
    Reader first = {.at = a}, second = {.at = b};
    for (;;) {
        uint32_t one = read_part(&first), other = read_part(&second);
        if (in_any_case ? lower_case(one) != lower_case(other) : one != other) return false;
        if (!one) return true;
    }
}

bool core_spelling_is_same(const char *a, const char *b) {
    return strcmp(a, b) == 0 || match(a, b, false);
}

bool core_spelling_is_alike(const char *a, const char *b) { return match(a, b, true); }

uint64_t core_spelling_hash(const char *text, uint64_t seed) {
    Reader reader = {.at = text};
    for (uint32_t part; (part = read_part(&reader));) seed = core_mix64(seed + part);
    return seed;
}
