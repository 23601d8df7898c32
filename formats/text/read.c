#include "core/base/numbers.h"
#include "core/os/lines.h"
#include "formats/common/cells.h"
#include "formats/text/text.h"

#include <ctype.h>
#include <stdlib.h>

#define GOXEL_HEADING "# Goxel"
#define LINE_FORM "expected 'X Y Z RRGGBB', and perhaps a shape"

enum { COLOR_DIGITS = 6, MOST_WORDS = 5, MOST_PROBED_BYTES = 80 };

typedef struct {
    CoreCell cell;
    uint32_t color;
    const char *shape; // Or NULL.
} Line;

typedef struct {
    FormatCells *cells;
    bool has_z_up;
    CoreError failure; // Of the cells, which name the file themselves.
} Reader;

// Words are too short for strspn to pay.
static bool is_space(char letter) { return letter == ' ' || letter == '\t'; }
static size_t count_spaces(const char *text) {
    size_t count = 0;
    while (is_space(text[count])) count++;
    return count;
}

static char *cut_word(char **text) {
    char *word = *text + count_spaces(*text), *end = word;
    while (*end && !is_space(*end)) end++;
    *text = *end ? end + 1 : end;
    *end = '\0';
    return end > word ? word : NULL;
}

static bool read_coordinate(const char *word, int32_t *coordinate, CoreError *error) {
    char *end;
    const long long number = strtoll(word, &end, 10);
    *coordinate = (int32_t)number;
    return (!*end && number >= CORE_WORLD_MIN && number <= CORE_WORLD_MAX) ||
           core_read_integers(word, ' ', CORE_WORLD_MIN, CORE_WORLD_MAX, coordinate, 1, error) ||
           core_blame(error, "'%.80s'", word);
}

static bool parse_line(char *text, Line *line, CoreError *error) {
    char *words[MOST_WORDS + 1];
    for (int i = 0; i <= MOST_WORDS; i++) words[i] = cut_word(&text);
    if (!words[3] || words[MOST_WORDS]) return core_fail(error, LINE_FORM);
    for (int axis = 0; axis < 3; axis++)
        if (!read_coordinate(words[axis], &line->cell.at[axis], error)) return false;
    const char *digits = words[3] + (words[3][0] == '#');
    int count = 0;
    while (isxdigit((unsigned char)digits[count])) count++;
    if (count != COLOR_DIGITS || digits[count])
        return core_fail(error, "'%.80s': a colour is six hexadecimal digits", words[3]);
    line->color = (uint32_t)strtoul(digits, NULL, 16);
    line->shape = words[4];
    return true;
}

static bool is_blank(const char *text) {
    text += count_spaces(text);
    return !*text || *text == '#';
}

bool format_text_probe(CoreBytes start) {
    const size_t most = CORE_PROBE_BYTES + MOST_PROBED_BYTES;
    if (start.size > most) start.size = most;
    size_t at = start.size >= 3 && core_get_big(start.bytes, 3) == 0xefbbbf ? 3 : 0;
    for (size_t end = at; at < start.size && at < CORE_PROBE_BYTES; at = ++end) {
        while (end < start.size && start.bytes[end] != '\n' && start.bytes[end] != '\r') end++;
        char text[MOST_PROBED_BYTES + 1] = "";
        memcpy(text, start.bytes + at, end - at < MOST_PROBED_BYTES ? end - at : MOST_PROBED_BYTES);
        if (!is_blank(text)) return parse_line(text, &(Line){0}, &(CoreError){0});
    }
    return false;
}

static bool read_shape(const char *text, CoreMaterial *material, CoreError *error) {
    size_t length;
    if (!core_pose_parse(text, &length, &material->pose, error)) return false;
    for (int kind = CORE_SHAPE_CUBE; kind < CORE_SHAPE_COUNT; kind++)
        if (strlen(core_shape_names[kind]) == length &&
            memcmp(core_shape_names[kind], text, length) == 0) {
            material->shape.kind = (uint8_t)kind;
            return true;
        }
    return core_fail(error, "'%.80s' is no shape", text);
}

static bool read_line(void *context, CoreTextLine text, CoreError *error) {
    Reader *reader = context;
    if (text.number == 1)
        reader->has_z_up = !strncmp(text.text, GOXEL_HEADING, strlen(GOXEL_HEADING));
    if (is_blank(text.text)) return true;
    Line line = {0};
    if (!parse_line(text.text, &line, error)) return false;
    CoreMaterialId id;
    if (line.shape) {
        CoreMaterial material = {.color = line.color};
        if (!read_shape(line.shape, &material, error)) return false;
        if (!format_cells_material(reader->cells, &material, &id, &reader->failure)) return false;
    } else if (!format_cells_color(reader->cells, line.color, &id, &reader->failure)) {
        return false;
    }
    const CoreCell at = line.cell;
    return reader->has_z_up
               ? format_cells_set(reader->cells, at.x, at.z, -1 - at.y, id, &reader->failure)
               : format_cells_set(reader->cells, at.x, at.y, at.z, id, &reader->failure);
}

FormatModel *format_text_read(const FormatInput *input, CoreError *error) {
    Reader reader = {.cells = format_cells_create(input, error)};
    if (!reader.cells) return NULL;
    core_fail(error, LINE_FORM);
    const bool is_whole = core_lines_read((CoreLineReader){read_line, &reader, NULL}, input->name,
                                          input->file.bytes, input->file.size, error);
    if (reader.failure.status) *error = reader.failure;
    return format_cells_finish(reader.cells, is_whole);
}
