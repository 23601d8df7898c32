#include "net/base/text.h"

#include "core/base/text.h"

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

bool net_check_name(const char *name, CoreError *error) {
    if (!check_line(name, "a name", NET_MAX_NAME_BYTES, error)) return false;
    if (has_any(name, hides)) return core_fail(error, "a name may hold nothing invisible");
    // An input file has it in quotes, and the log of a chat in angle brackets.
    if (has_any(name, core_text_is_quote) || strpbrk(name, "<>"))
        return core_fail(error, "a name may hold no double quote or angle bracket");
    return (name[0] != ' ' && name[strlen(name) - 1] != ' ' && !strstr(name, "  ")) ||
           core_fail(error, "a name may have spaces only between its words, one at a time");
}

bool net_check_chat(const char *text, CoreError *error) {
    return check_line(text, "a line of chat", NET_MAX_CHAT_BYTES, error);
}
