#include "formats/voxelise/tidy.h"

#include <string.h>

typedef struct {
    const uint8_t *at, *end;
} Span;

static bool is_space(uint8_t byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

size_t format_mark_length(CoreBytes file) {
    return file.size >= 3 && memcmp(file.bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

size_t format_start_of_text(CoreBytes file) {
    size_t at = format_mark_length(file);
    while (at < file.size && is_space(file.bytes[at])) at++;
    return at;
}

static Span trimmed(Span span) {
    while (span.at < span.end && is_space(*span.at)) span.at++;
    while (span.at < span.end && is_space(span.end[-1])) span.end--;
    return span;
}

static Span take_line(Span *rest) {
    Span line = {rest->at, rest->at};
    while (line.end < rest->end && *line.end != '\n' && *line.end != '\r') line.end++;
    rest->at = line.end;
    if (rest->at < rest->end && *rest->at == '\r') rest->at++;
    if (rest->at < rest->end && *rest->at == '\n') rest->at++;
    return line;
}

static Span take_word(Span *rest) {
    *rest = trimmed(*rest);
    Span word = {rest->at, rest->at};
    while (word.end < rest->end && !is_space(*word.end)) word.end++;
    rest->at = word.end;
    return word;
}

static bool is(Span word, const char *text) {
    return (size_t)(word.end - word.at) == strlen(text) && memcmp(word.at, text, strlen(text)) == 0;
}

static bool is_text(CoreBytes file, FormatMeshKind kind) {
    if (kind == FORMAT_GLB || kind == FORMAT_GLTF || memchr(file.bytes, 0, file.size)) return false;
    for (Span rest = {file.bytes, file.bytes + file.size};
         kind == FORMAT_PLY && rest.at < rest.end;) {
        Span line = take_line(&rest);
        if (is(take_word(&line), "format")) return is(take_word(&line), "ascii");
    }
    return true;
}

// Only where it is plainly one: a material may well be named "Material #25".
static Span without_comment(Span line) {
    Span rest = line;
    const Span first = take_word(&rest);
    const bool names_file = is(first, "mtllib");
    if (!names_file && !is(first, "v") && !is(first, "f") && !is(first, "l") && !is(first, "p"))
        return line;
    for (const uint8_t *at = rest.at; (at = memchr(at, '#', (size_t)(rest.end - at))); at++) {
        const Span before = trimmed((Span){line.at, at});
        if (!names_file || is((Span){before.end - 4, before.end}, ".mtl")) return before;
    }
    return line;
}

// Assimp drops a vertex that it cannot read, which gives every later face the wrong corners.
// Leaves out the alpha of its colour.
static bool check_vertex(Span *line) {
    Span rest = *line;
    if (!is(take_word(&rest), "v") || line->end[-1] == '\\') return true;
    int count = 0;
    for (Span word = take_word(&rest); word.at < word.end; word = take_word(&rest)) {
        if (!strchr("0123456789+-.nNiI", *word.at)) return false;
        if (++count == 6) line->end = word.end;
    }
    return count == 3 || count == 4 || count == 6 || count == 7;
}

// Gives the end of the copy. Assimp needs an STL in small letters, and takes ".5" in an OBJ for no
// number.
static uint8_t *copy_line(Span line, FormatMeshKind kind, uint8_t *to) {
    const bool has_numbers = kind == FORMAT_OBJ && *line.at == 'v';
    for (const uint8_t *at = line.at; at < line.end; at++) {
        if (*at == '.' && has_numbers && is_space(at[-1])) *to++ = '0';
        *to++ = kind == FORMAT_STL && *at >= 'A' && *at <= 'Z' ? (uint8_t)(*at + 'a' - 'A') : *at;
    }
    *to++ = '\n';
    return to;
}

// A material's colour may be one number, which is a grey. Assimp takes that for a red.
static Span lone_channel(Span line) {
    const Span first = take_word(&line), channel = take_word(&line);
    const bool is_lone = (is(first, "Kd") || is(first, "Ke")) && line.at == line.end;
    return is_lone ? channel : (Span){0};
}

static uint8_t *repeat_channel(Span channel, uint8_t *line_end) {
    const size_t length = (size_t)(channel.end - channel.at);
    for (int i = 0; i < 2; i++, line_end += length + 1) {
        line_end[-1] = ' ';
        memcpy(line_end, channel.at, length);
        line_end[length] = '\n';
    }
    return line_end;
}

bool format_tidy_mesh_text(CoreBytes file, FormatMeshKind kind, CoreBytes *tidy, CoreError *error) {
    *tidy = (CoreBytes){0};
    if (!file.size || !is_text(file, kind)) return true;
    // No line grows more than threefold.
    if (!core_bytes_create(tidy, 3 * file.size + 1, error)) return false;
    uint8_t *end = tidy->bytes;
    bool is_continued = false;
    Span rest = {file.bytes + format_mark_length(file), file.bytes + file.size};
    for (unsigned number = 1; rest.at < rest.end; number++) {
        const Span whole = take_line(&rest);
        Span line = trimmed(whole);
        if (line.at == line.end) continue;
        if (kind == FORMAT_OBJ) line = without_comment(line);
        if (kind == FORMAT_OBJ && !check_vertex(&line)) {
            core_bytes_free(tidy);
            return core_fail(error, "line %u: a vertex is 3 numbers, and then any weight or colour",
                             number);
        }
        if (is_continued) line.at = whole.at;
        is_continued = line.end[-1] == '\\';
        end = copy_line(line, kind, end);
        const Span channel = *line.at == 'K' ? lone_channel(line) : (Span){0};
        if (channel.at != channel.end) end = repeat_channel(channel, end);
    }
    *end = 0;
    tidy->size = (size_t)(end - tidy->bytes);
    return true;
}
