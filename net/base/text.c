#include "net/base/text.h"

#include "core/base/text.h"
#include "core/math/maths.h"

#include <string.h>
#include <utf8proc.h>

static bool steers(uint32_t character) {
    const utf8proc_property_t *property = utf8proc_get_property((utf8proc_int32_t)character);
    switch (property->bidi_class) {
    case UTF8PROC_BIDI_CLASS_LRE:
    case UTF8PROC_BIDI_CLASS_LRO:
    case UTF8PROC_BIDI_CLASS_RLE:
    case UTF8PROC_BIDI_CLASS_RLO:
    case UTF8PROC_BIDI_CLASS_PDF:
    case UTF8PROC_BIDI_CLASS_LRI:
    case UTF8PROC_BIDI_CLASS_RLI:
    case UTF8PROC_BIDI_CLASS_FSI:
    case UTF8PROC_BIDI_CLASS_PDI:
        return true;
    default:
        return core_text_is_control(character) || property->category == UTF8PROC_CATEGORY_ZL ||
               property->category == UTF8PROC_CATEGORY_ZP;
    }
}

static bool hides(uint32_t character) {
    enum { BLANK_BRAILLE = 0x2800 };
    const utf8proc_property_t *property = utf8proc_get_property((utf8proc_int32_t)character);
    return property->ignorable || property->category == UTF8PROC_CATEGORY_CF ||
           character == BLANK_BRAILLE ||
           (property->category == UTF8PROC_CATEGORY_ZS && character != ' ');
}

static bool has_any(const char *text, bool (*is_such)(uint32_t character)) {
    while (*text)
        if (is_such(core_text_next(&text))) return true;
    return false;
}

static bool check_line(const char *text, const char *what, size_t limit, CoreError *error) {
    const size_t size = strlen(text);
    if (size == 0 || size > limit) return core_fail(error, "%s has 1 to %zu bytes", what, limit);
    if (core_text_valid_length((const uint8_t *)text, size) != size)
        return core_fail(error, "%s must be UTF-8 text", what);
    return !has_any(text, steers) || core_fail(error, "%s may hold no control code", what);
}

NetFoldedName net_fold_name(const char *name) {
    NetFoldedName folded = {0};
    const utf8proc_ssize_t count = utf8proc_decompose(
        (const uint8_t *)name, 0, folded.at, CORE_COUNT(folded.at),
        UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
    if (count > 0 && (size_t)count <= CORE_COUNT(folded.at))
        folded.size = (size_t)count * sizeof *folded.at;
    return folded;
}

bool net_name_folds_to(const char *name, const NetFoldedName *folded) {
    const NetFoldedName own = net_fold_name(name);
    return own.size == folded->size && memcmp(own.at, folded->at, own.size) == 0;
}

enum { LATIN = 1, GREEK = 2, CYRILLIC = 4 };

// Of a folded character. utf8proc knows no scripts, so this goes by Unicode's blocks.
static unsigned alphabet_of(int32_t character) {
    if (utf8proc_category(character) != UTF8PROC_CATEGORY_LL &&
        utf8proc_category(character) != UTF8PROC_CATEGORY_LU)
        return 0;
    if (character < 0x370) return LATIN;
    if (character < 0x400) return GREEK;
    return character < 0x530 || (character >= 0xa640 && character < 0xa6a0) ? CYRILLIC : 0;
}

static bool mixes_alphabets(const char *name) {
    const NetFoldedName folded = net_fold_name(name);
    unsigned alphabets = 0;
    for (size_t i = 0; i < folded.size / sizeof *folded.at; i++)
        alphabets |= alphabet_of(folded.at[i]);
    return (alphabets & (alphabets - 1)) != 0;
}

bool net_check_name(const char *name, CoreError *error) {
    if (!check_line(name, "a name", NET_MAX_NAME_BYTES, error)) return false;
    if (has_any(name, hides)) return core_fail(error, "a name may hold nothing invisible");
    if (mixes_alphabets(name))
        return core_fail(error, "a name may not mix Latin, Greek and Cyrillic letters");
    // An input file has it in quotes, and the log of a chat in angle brackets.
    if (has_any(name, core_text_is_quote) || strpbrk(name, "<>"))
        return core_fail(error, "a name may hold no double quote or angle bracket");
    return (name[0] != ' ' && name[strlen(name) - 1] != ' ' && !strstr(name, "  ")) ||
           core_fail(error, "a name may have spaces only between its words, one at a time");
}

bool net_check_chat(const char *text, CoreError *error) {
    return check_line(text, "a line of chat", NET_MAX_CHAT_BYTES, error);
}
