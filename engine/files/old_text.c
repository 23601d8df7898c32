// The rules here are part of format 1: with any others, a world's names would change.
#include "engine/files/old_text.h"

#include "core/base/text.h"
#include "core/math/maths.h"
#include "engine/files/world_names.h"
#include "formats/open.h"
#include "gdl/parse/opening.h"
#include "gdl/syntax/limits.h"

#include <stdlib.h>
#include <utf8proc.h>

enum { MOST_GROWTH = 3 }; // Bytes of UTF-8 for one of any encoding.

typedef struct {
    const char *mark;
    size_t unit; // The bytes of an ASCII character, and of the mark.
    bool is_big_endian;
} Encoding;

static const Encoding utf_32le = {"\xff\xfe\0\0", 4, false}, utf_32be = {"\0\0\xfe\xff", 4, true},
                      utf_16le = {"\xff\xfe", 2, false}, utf_16be = {"\xfe\xff", 2, true},
                      windows_1252 = {"", 1, false};

typedef struct {
    const Encoding *encoding;
    uint8_t *out;
} Conversion;

static bool starts_with(CoreBytes text, const char *mark, size_t size) {
    return text.size >= size && memcmp(text.bytes, mark, size) == 0;
}

static bool has_utf8_mark(CoreBytes text) { return starts_with(text, "\xef\xbb\xbf", 3); }

// By its mark, or else by the side on which ASCII characters have their zero bytes.
static const Encoding *encoding_of(CoreBytes text) {
    const Encoding *const marked[] = {&utf_32le, &utf_32be, &utf_16le, &utf_16be};
    for (size_t i = 0; i < CORE_COUNT(marked); i++)
        if (starts_with(text, marked[i]->mark, marked[i]->unit)) return marked[i];
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; !has_utf8_mark(text) && i < text.size; i++) zeros[i % 2] += !text.bytes[i];
    for (int side = 0; side < 2; side++)
        if (zeros[side] > 4 * zeros[1 - side] && zeros[side] > text.size / 32)
            return side ? &utf_16le : &utf_16be;
    return &windows_1252;
}

// Not by iconv, which Windows lacks. A byte that the encoding leaves out stands for itself.
static uint32_t from_windows_1252(uint8_t byte) {
    static const uint16_t from_0x80[] = {
        0x20ac, 0x0081, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x008d, 0x017d, 0x008f, 0x0090, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0x009d, 0x017e, 0x0178};
    return byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : byte;
}

static uint32_t unit_at(const Encoding *encoding, const uint8_t *at) {
    return (uint32_t)(encoding->is_big_endian ? core_get_big
                                              : core_get_little)(at, (int)encoding->unit);
}

// A damaged unit stands for U+FFFD.
static void convert(Conversion *conversion, const uint8_t *at, size_t size) {
    const Encoding *encoding = conversion->encoding;
    const size_t unit = encoding->unit;
    for (size_t done = 0; done < size; done += unit) {
        uint32_t character = unit == 1             ? from_windows_1252(at[done])
                             : size - done >= unit ? unit_at(encoding, at + done)
                                                   : CORE_TEXT_REPLACEMENT;
        if (unit == 2 && character >> 10 == 0xd800 >> 10 && size - done >= 4 &&
            unit_at(encoding, at + done + 2) >> 10 == 0xdc00 >> 10) {
            done += 2;
            character =
                0x10000 + ((character & 0x3ff) << 10 | (unit_at(encoding, at + done) & 0x3ff));
        }
        if (!utf8proc_codepoint_valid((int32_t)character)) character = CORE_TEXT_REPLACEMENT;
        conversion->out += utf8proc_encode_char((int32_t)character, conversion->out);
    }
}

// Of the character of UTF-8 there. 0 for a stray byte.
static size_t sequence_length(const uint8_t *at, const uint8_t *end) {
    utf8proc_ssize_t length = utf8proc_iterate(at, end - at, &(int32_t){0});
    return length > 0 ? (size_t)length : 0;
}

static void convert_strays(Conversion *conversion, uint8_t *at, const uint8_t *end) {
    while (at < end) {
        size_t length = core_text_valid_length(at, (size_t)(end - at));
        conversion->out = (uint8_t *)memcpy(conversion->out, at, length) + length;
        at += length;
        if (at < end) convert(conversion, at++, 1);
    }
}

// A vote, because a Windows-1252 pair can pass for UTF-8, and UTF-8 can hold a stray byte.
static bool is_mostly_utf8(CoreBytes text) {
    size_t sequences = 0, strays = 0;
    for (const uint8_t *at = text.bytes, *end = at + text.size; at < end;) {
        size_t length = sequence_length(at, end);
        sequences += length > 1;
        strays += length == 0;
        at += length ? length : 1;
    }
    return has_utf8_mark(text) || strays < sequences;
}

// A capital that ends a word, as in "CAFÉ" before a curly quote or a no-break space, passes for
// UTF-8. Only after Â and Ã is such a pair more likely to be that.
static bool may_be_windows_1252(const uint8_t *sequence, size_t length) {
    return length == 2 && sequence[0] > 0xc3 &&
           strchr("\x85\x92\x93\x94\x96\x97\x99\xa0\xab\xad\xae\xbb", sequence[1]);
}

// What follows a lone Ê, Í, ê or í was judged afresh too.
static bool ends_line(const uint8_t *at, const uint8_t *end) {
    bool is_lone = end - at > 1 && (at[1] < 0x80 || at[1] > 0xbf);
    return *at == '\n' || *at == '\r' || (is_lone && *at && strchr("\xca\xcd\xea\xed", *at));
}

// A Windows-1252 file may hold lines that another program added in UTF-8. Gives the next line.
static uint8_t *convert_line(Conversion *conversion, uint8_t *line, const uint8_t *end) {
    uint8_t *at = line;
    bool has_stray = false, has_sequence = false;
    for (bool has_ended = false; at < end && !has_ended;) {
        size_t length = sequence_length(at, end);
        has_stray |= length == 0;
        has_sequence |= length > 1 && !may_be_windows_1252(at, length);
        has_ended = ends_line(at, end);
        at += length ? length : 1;
    }
    if (has_sequence && !has_stray)
        convert_strays(conversion, line, at);
    else
        convert(conversion, line, (size_t)(at - line));
    return at;
}

static void convert_file(Conversion *conversion, CoreBytes text) {
    const uint8_t *end = text.bytes + text.size;
    if (conversion->encoding != &windows_1252)
        convert(conversion, text.bytes, text.size);
    else if (is_mostly_utf8(text))
        convert_strays(conversion, text.bytes, end);
    else
        for (uint8_t *line = text.bytes; line < end;) line = convert_line(conversion, line, end);
}

bool engine_convert_old_text(CoreBytes old, CoreBytes *utf8, CoreError *error) {
    *utf8 = (CoreBytes){calloc(MOST_GROWTH * old.size + 1, 1), 0};
    if (!utf8->bytes) return core_fail_out_of_memory(error);
    Conversion conversion = {encoding_of(old), utf8->bytes};
    convert_file(&conversion, old);
    utf8->size = (size_t)(conversion.out - utf8->bytes);
    return true;
}

// Beside the scene, a world holds includes, which start with a definition, and the names of the
// library's tiles. It wrote those of a game's own tiles itself. The rest is not text.
static bool replace_if_text(SvoWorld *world, const char *name, CoreBytes utf8, CoreError *error) {
    CoreText text;
    CoreTextResult result = core_text_decode(utf8.bytes, utf8.size, &text);
    bool is_text =
        result == CORE_TEXT_DECODED &&
        (strcmp(name, ENGINE_SCENE_BLOB) == 0 ||
         (engine_name_after(name, ENGINE_LIBRARY_PREFIX) && strstr(name, "_names.txt")) ||
         gdl_opening_of(text.bytes, &(GdlPlace){0}) == GDL_OPENS_WITH_DEFINITION);
    core_text_free(&text);
    if (result == CORE_TEXT_OUT_OF_MEMORY) return core_fail_out_of_memory(error);
    return !is_text || svo_world_write_blob(world, name, utf8.bytes, utf8.size, error);
}

static bool needs_conversion(CoreBytes file) {
    return file.size <= GDL_MAX_FILE_BYTES && !format_is_model(file) &&
           core_text_valid_length(file.bytes, file.size) < file.size;
}

static bool migrate_file(SvoWorld *world, const char *name, CoreError *error) {
    CoreBytes old, utf8 = {0};
    // A damaged file is for whoever needs it to report.
    if (!svo_world_read_blob(world, name, &old, error)) return error->status == VXK_DAMAGED;
    bool is_done =
        !needs_conversion(old) || ((engine_convert_old_text(old, &utf8, error) ||
                                    core_blame(error, "%s: %s", svo_world_path(world), name)) &&
                                   replace_if_text(world, name, utf8, error));
    core_bytes_free(&old);
    core_bytes_free(&utf8);
    return is_done;
}

// The ledgers mark the end of a migration, which the format's number does not: any commit sets it.
bool engine_migrate_text(SvoWorld *world, CoreError *error) {
    if (engine_world_has_name(world, ENGINE_LEVELS_BLOB)) return true;
    for (int i = 0; i < svo_world_name_count(world); i++) {
        const char *name = svo_world_name(world, i);
        bool is_file = strcmp(name, ENGINE_SCENE_BLOB) == 0 ||
                       engine_name_after(name, ENGINE_ASSET_PREFIX) ||
                       engine_name_after(name, ENGINE_LIBRARY_PREFIX);
        if (is_file && !migrate_file(world, name, error)) return false;
    }
    return true;
}
