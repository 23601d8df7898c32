#include "core/spelling.h"

#include "core/maths.h"
#include "core/text.h"

// Unicode's canonical decompositions of U+00C0 to U+017F.
static const struct {
    uint32_t accent;
    const char *accented, *bare;
} decompositions[] = {
    {0x300, "ÀÈÌÒÙàèìòù", "AEIOUaeiou"},
    {0x301, "ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹź", "AEIOUYaeiouyCcLlNnRrSsZz"},
    {0x302, "ÂÊÎÔÛâêîôûĈĉĜĝĤĥĴĵŜŝŴŵŶŷ", "AEIOUaeiouCcGgHhJjSsWwYy"},
    {0x303, "ÃÑÕãñõĨĩŨũ", "ANOanoIiUu"},
    {0x304, "ĀāĒēĪīŌōŪū", "AaEeIiOoUu"},
    {0x306, "ĂăĔĕĞğĬĭŎŏŬŭ", "AaEeGgIiOoUu"},
    {0x307, "ĊċĖėĠġİŻż", "CcEeGgIZz"},
    {0x308, "ÄËÏÖÜäëïöüÿŸ", "AEIOUaeiouyY"},
    {0x30a, "ÅåŮů", "AaUu"},
    {0x30b, "ŐőŰű", "OoUu"},
    {0x30c, "ČčĎďĚěĽľŇňŘřŠšŤťŽž", "CcDdEeLlNnRrSsTtZz"},
    {0x327, "ÇçĢģĶķĻļŅņŖŗŞşŢţ", "CcGgKkLlNnRrSsTt"},
    {0x328, "ĄąĘęĮįŲų", "AaEeIiUu"},
};

typedef struct {
    const char *at;
    uint32_t accent; // That of the letter just read, which comes next.
} Reader;

static uint32_t take_accent_off(uint32_t character, uint32_t *accent) {
    for (size_t i = 0; character >= 0xc0 && character <= 0x17f && i < CORE_COUNT(decompositions);
         i++) {
        const char *accented = decompositions[i].accented;
        for (const char *bare = decompositions[i].bare; *bare; bare++) {
            if (core_text_next(&accented) != character) continue;
            *accent = decompositions[i].accent;
            return (uint8_t)*bare;
        }
    }
    return character;
}

static uint32_t read_folded(Reader *reader) {
    uint32_t character = reader->accent;
    reader->accent = 0;
    if (character) return character;
    uint8_t first_byte = (uint8_t)*reader->at;
    character = take_accent_off(core_text_next(&reader->at), &reader->accent);
    // Bytes that are not UTF-8 must differ from each other, and from every character.
    if (character == CORE_TEXT_REPLACEMENT) return UINT32_MAX - first_byte;
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

bool core_spelling_is_alike(const char *a, const char *b) {
    Reader first = {a, 0}, second = {b, 0};
    for (;;) {
        uint32_t character = read_folded(&first);
        if (character != read_folded(&second)) return false;
        if (!character) return true;
    }
}

static int count_loose_accents(const char *text) {
    int count = 0;
    for (; *text; text++) count += (uint8_t)*text == 0xcc; // It starts U+0300 to U+033F.
    return count;
}

bool core_spelling_differs_in_accent_form(const char *a, const char *b) {
    return count_loose_accents(a) != count_loose_accents(b) && core_spelling_is_alike(a, b);
}
