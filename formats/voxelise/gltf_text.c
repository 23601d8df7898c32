#include "formats/voxelise/gltf_text.h"

#include "formats/voxelise/gltf_types.h"
#include "formats/voxelise/tidy.h"

#include <string.h>

enum {
    GLB_JSON_LENGTH_AT = 12,
    GLB_JSON_AT = 20,
    LONGEST_STRING = 4096, // A longer one is data, which Jansson would take long over.
    MOST_DIGITS = 10,      // Of any count or offset.
};

typedef struct {
    CoreBytes file, *tidy;
    size_t at, end;
    uint8_t *outline; // The end of a copy of the JSON so far, without its long strings.
} Scan;

static size_t skip(const Scan *scan, size_t at, const char *letters) {
    while (at < scan->end && scan->file.bytes[at] && strchr(letters, scan->file.bytes[at])) at++;
    return at;
}

static void keep(Scan *scan, const void *bytes, size_t size) {
    memcpy(scan->outline, bytes, size);
    scan->outline += size;
}

static void take_string(Scan *scan) {
    const uint8_t *start = scan->file.bytes + scan->at, *end = scan->file.bytes + scan->end;
    const uint8_t *quote = start;
    for (bool is_escaped = true; is_escaped;) {
        quote = memchr(quote + 1, '"', (size_t)(end - quote - 1));
        is_escaped = false;
        for (const uint8_t *at = quote; at && at[-1] == '\\'; at--) is_escaped = !is_escaped;
    }
    const size_t length = (size_t)((quote ? quote + 1 : end) - start);
    scan->at += length;
    if (length > LONGEST_STRING)
        keep(scan, "\"\"", 2);
    else
        keep(scan, start, length);
}

static bool take_number(Scan *scan, CoreError *error) {
    const size_t start = scan->at, point = skip(scan, start, "0123456789");
    const size_t end = scan->at = skip(scan, point, "0123456789.eE+-");
    const bool has_needless_zeros = end > point + 1 && point - start <= MOST_DIGITS &&
                                    scan->file.bytes[point] == '.' &&
                                    skip(scan, point + 1, "0") == end;
    keep(scan, scan->file.bytes + start, (has_needless_zeros ? point : end) - start);
    if (!has_needless_zeros) return true;
    if (!scan->tidy->bytes) {
        if (!core_bytes_create(scan->tidy, scan->file.size, error)) return false;
        memcpy(scan->tidy->bytes, scan->file.bytes, scan->file.size);
    }
    memset(scan->tidy->bytes + point, ' ', end - point);
    return true;
}

static bool take_all(Scan *scan, CoreError *error) {
    while (scan->at < scan->end) {
        const uint8_t byte = scan->file.bytes[scan->at];
        if (byte == '"')
            take_string(scan);
        else if (byte < '0' || byte > '9')
            keep(scan, scan->file.bytes + scan->at++, 1);
        else if (!take_number(scan, error))
            return false;
    }
    return true;
}

// What is not JSON is left for Assimp to refuse.
static bool check_types(const uint8_t *json, size_t size, CoreError *error) {
    json_t *root =
        json_loadb((const char *)json, size, JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, NULL);
    const bool is_sound = format_check_gltf_types(root, error);
    json_decref(root);
    return is_sound;
}

bool format_tidy_gltf(CoreBytes file, FormatMeshKind kind, CoreBytes *tidy, CoreError *error) {
    *tidy = (CoreBytes){0};
    Scan scan = {file, tidy, format_start_of_text(file), file.size, NULL};
    if (kind == FORMAT_GLB) {
        if (file.size < GLB_JSON_AT) return true;
        const uint64_t length = core_get_little(file.bytes + GLB_JSON_LENGTH_AT, 4);
        scan.at = GLB_JSON_AT;
        if (length < file.size - GLB_JSON_AT) scan.end = GLB_JSON_AT + length;
    }
    CoreBytes outline;
    if (!core_bytes_create(&outline, scan.end - scan.at, error)) return false;
    scan.outline = outline.bytes;
    const bool is_sound = take_all(&scan, error) &&
                          check_types(outline.bytes, (size_t)(scan.outline - outline.bytes), error);
    core_bytes_free(&outline);
    if (!is_sound) core_bytes_free(tidy);
    return is_sound;
}

bool format_check_json(CoreBytes file, CoreError *error) {
    const size_t start = format_mark_length(file);
    json_error_t fault;
    json_t *value = json_loadb((const char *)file.bytes + start, file.size - start,
                               JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &fault);
    const bool is_json = value != NULL;
    json_decref(value);
    return is_json || core_fail(error, "line %d: this is not JSON: %s", fault.line, fault.text);
}
