#include "formats/qubicle/qb.h"

#include "formats/common/cells.h"

enum { RUN_FLAG = 2, END_OF_SLICE_FLAG = 6 };

typedef struct {
    bool is_bgra;
    // The specification calls this "right handed". But it is files without it that are so in the
    // usual sense, as Qubicle writes them and as other programs read and write them.
    bool is_mirrored;
    bool has_runs;
    uint32_t matrix_count;
} Header;

typedef struct {
    const FormatInput *input;
    FormatCells *cells;
    CoreError *error;
    Header header;
    CoreByteReader bytes;
    bool draws; // Otherwise it only checks and counts.
    uint32_t matrix;
    uint64_t size[3];
    int64_t corner[3];
} Reader;

static uint32_t take_word(CoreByteReader *bytes) { return (uint32_t)core_take_little(bytes, 4); }

static bool read_header(CoreByteReader *bytes, Header *header) {
    // Four small numbers. The format has only ever been 1.1.0.0, but programs write their own.
    const uint32_t version = take_word(bytes);
    uint32_t flags[4]; // The last says whether alpha is a mask of faces. Either way, 0 is air.
    for (int i = 0; i < 4; i++) flags[i] = take_word(bytes);
    *header = (Header){flags[0], flags[1], flags[2], take_word(bytes)};
    return !bytes->has_run_out && (version & 0xff) && !(version & 0xe0e0e0e0) &&
           (flags[0] | flags[1] | flags[2] | flags[3]) <= 1;
}

bool format_qb_probe(CoreBytes start) {
    return read_header(&(CoreByteReader){start.bytes, start.size, false}, &(Header){0});
}

static bool fail(const Reader *reader, const char *cause) {
    return core_fail(reader->error, "%s: byte %zu, in matrix %u: %s", reader->input->name,
                     reader->input->file.size - reader->bytes.left, reader->matrix + 1, cause);
}

// In a slice, x changes faster than y.
static bool put_run(Reader *reader, uint64_t z, uint64_t first, uint64_t count, uint32_t word) {
    if (word >> 24 == 0) return true;
    if (!reader->draws) return format_cells_plan(reader->cells, (double)count, reader->error);
    const uint32_t color = reader->header.is_bgra ? word & 0xffffff : __builtin_bswap32(word) >> 8;
    CoreMaterialId id;
    if (!format_cells_color(reader->cells, color, &id, reader->error)) return false;
    const int64_t depth = reader->corner[2] + (int64_t)z;
    for (uint64_t i = first; i < first + count; i++)
        if (!format_cells_set(reader->cells, reader->corner[0] + (int64_t)(i % reader->size[0]),
                              reader->corner[1] + (int64_t)(i / reader->size[0]),
                              reader->header.is_mirrored ? -1 - depth : depth, id, reader->error))
            return false;
    return true;
}

static bool read_slice(Reader *reader, uint64_t z) {
    const uint64_t area = reader->size[0] * reader->size[1];
    const bool has_runs = reader->header.has_runs;
    for (uint64_t at = 0, count = 1; has_runs || at < area; at += count) {
        uint32_t word = take_word(&reader->bytes);
        if (has_runs && word == END_OF_SLICE_FLAG) break;
        count = 1;
        if (has_runs && word == RUN_FLAG) {
            count = take_word(&reader->bytes);
            word = take_word(&reader->bytes);
        }
        if (reader->bytes.has_run_out) return fail(reader, "the file is cut short");
        if (count > area - at) return fail(reader, "a run goes past the end of its slice");
        if (!put_run(reader, z, at, count, word)) return false;
    }
    return true;
}

static bool read_matrix(Reader *reader) {
    CoreByteReader *bytes = &reader->bytes;
    (void)core_take_bytes(bytes, core_take_little(bytes, 1)); // Its name.
    for (int axis = 0; axis < 3; axis++) reader->size[axis] = take_word(bytes);
    for (int axis = 0; axis < 3; axis++) reader->corner[axis] = (int32_t)take_word(bytes);
    if (bytes->has_run_out) return fail(reader, "the file is cut short");
    if (!reader->header.has_runs && !(reader->size[0] && reader->size[1])) return true;
    for (uint64_t z = 0; z < reader->size[2]; z++)
        if (!read_slice(reader, z)) return false;
    return true;
}

static bool read_matrices(Reader reader) {
    if (!read_header(&reader.bytes, &reader.header))
        return core_fail(reader.error, "%s: does not start as a Qubicle model does",
                         reader.input->name);
    for (; reader.matrix < reader.header.matrix_count; reader.matrix++)
        if (!read_matrix(&reader)) return false;
    return true;
}

FormatModel *format_qb_read(const FormatInput *input, CoreError *error) {
    Reader reader = {input, format_cells_create(input, error), error,
                     .bytes = {input->file.bytes, input->file.size, false}};
    const bool is_sound = reader.cells && read_matrices(reader);
    reader.draws = true;
    return format_cells_finish(reader.cells, is_sound && read_matrices(reader));
}
