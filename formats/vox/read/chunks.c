// MagicaVoxel and ogt_vox go by what a chunk holds more than by the lengths in its header, so
// writers that miscount go unnoticed. A length is overruled only where a chunk plainly starts.
#include "formats/vox/read/chunks.h"

#include "core/base/list.h"

#include <string.h>

enum {
    ID_BYTES = FORMAT_VOX_ID_BYTES,
    HEADER_BYTES = FORMAT_VOX_CHUNK_HEADER_BYTES,
    SIZE_BYTES = 12,
    // A length for MAIN that takes in its own header and the file's. No chunk that matters fits.
    MOST_OVERCOUNT = 20,
};

// Those that make the scene, and those that are known not to.
#define SCENE_IDS "SIZE XYZI TDCZ nTRN nGRP nSHP LAYR RGBA MATL MATT"
#define KNOWN_IDS SCENE_IDS " PACK IMAP NOTE META rOBJ rCAM"

static bool is_among(const uint8_t *id, const char *ids) {
    for (;; ids += ID_BYTES + 1) {
        if (memcmp(id, ids, ID_BYTES) == 0) return true;
        if (!ids[ID_BYTES]) return false;
    }
}

bool format_vox_chunk_is(const uint8_t *file, const FormatVoxChunk *chunk, const char *ids) {
    return is_among(file + chunk->offset, ids);
}

static bool has_id(const FormatVoxCursor *file, uint64_t offset, const char *ids) {
    return offset + ID_BYTES <= file->end && is_among(file->file + offset, ids);
}

static bool is_boundary(const FormatVoxCursor *file, uint64_t offset) {
    return offset == file->end || has_id(file, offset, KNOWN_IDS);
}

// 0 past the end of the file.
static uint32_t word_at(FormatVoxCursor file, size_t offset) {
    file.at = offset;
    return offset + 4 <= file.end ? (uint32_t)format_vox_take_int(&file) : 0;
}

static FormatVoxChunk chunk_as_written(const FormatVoxCursor *file) {
    return (FormatVoxChunk){file->at, word_at(*file, file->at + 4), word_at(*file, file->at + 8)};
}

static uint64_t end_of(FormatVoxChunk chunk) {
    return 0ULL + chunk.offset + HEADER_BYTES + chunk.content_bytes + chunk.children_bytes;
}

// A model's chunks tell their own lengths.
static void mend_content_length(const FormatVoxCursor *file, FormatVoxChunk *chunk) {
    if (!has_id(file, chunk->offset, "SIZE XYZI")) return;
    uint64_t start = chunk->offset + HEADER_BYTES;
    uint64_t bytes =
        has_id(file, chunk->offset, "SIZE") ? SIZE_BYTES : 4 + 4ULL * word_at(*file, start);
    bool is_wrong =
        chunk->content_bytes < bytes || !is_boundary(file, start + chunk->content_bytes);
    if (is_wrong && is_boundary(file, start + bytes)) chunk->content_bytes = (uint32_t)bytes;
}

// No known chunk has children, so a known one that seems to be a child is the next in line.
static FormatVoxChunk mended_chunk(const FormatVoxCursor *file, bool is_first_generator) {
    FormatVoxChunk written = chunk_as_written(file), chunk = written;
    if (!has_id(file, chunk.offset, KNOWN_IDS)) return chunk;
    chunk.children_bytes = 0;
    mend_content_length(file, &chunk);
    bool is_passed_over = is_first_generator && chunk.content_bytes == written.content_bytes &&
                          !has_id(file, chunk.offset, "SIZE") && is_boundary(file, end_of(written));
    return is_boundary(file, end_of(chunk)) && !is_passed_over ? chunk : written;
}

// Past the end that MAIN gives, there may be more chunks or only rubbish.
static bool goes_on_past_main(const FormatVoxCursor *file, bool is_first_generator) {
    if (has_id(file, file->at, SCENE_IDS)) return true;
    uint64_t end = end_of(chunk_as_written(file));
    if (end > file->end) return false;
    for (size_t i = 0; i < ID_BYTES; i++)
        if (file->file[file->at + i] < '0' || file->file[file->at + i] > 'z') return false;
    if (is_first_generator && has_id(file, end, SCENE_IDS))
        format_vox_warn(file->report, file->at,
                        "the world was made without the rest of this file, which lies outside its "
                        "MAIN chunk, and keeps that landscape");
    return !is_first_generator;
}

// Moves to the first chunk under MAIN, and gives the end that MAIN claims.
static uint64_t enter_main(FormatVoxCursor *file, bool is_first_generator) {
    if (has_id(file, file->at, KNOWN_IDS)) return file->end;
    FormatVoxChunk main = chunk_as_written(file);
    if (file->end - file->at < HEADER_BYTES)
        format_vox_fail(file->report, file->at, "the file is cut short, inside a chunk's header");
    else if (!has_id(file, file->at, "MAIN"))
        format_vox_fail(file->report, file->at, "the first chunk is not MAIN");
    format_vox_take(file, HEADER_BYTES);
    size_t left = file->end - file->at;
    // Some writers count the children as its content.
    bool has_content =
        !has_id(file, file->at, KNOWN_IDS) || (is_first_generator && end_of(main) <= file->end);
    if (has_content && main.content_bytes <= left) format_vox_take(file, main.content_bytes);
    return end_of(main);
}

// A plain model's last chunk is its palette. One with a scene graph has more after that.
static bool ends_as_plain_model(const FormatVoxCursor *file, const FormatVoxChunks *chunks) {
    bool has_model = false;
    for (size_t i = 0; i < chunks->count; i++) {
        if (has_id(file, chunks->at[i].offset, "nTRN")) return false;
        has_model |= has_id(file, chunks->at[i].offset, "XYZI");
    }
    return has_model && has_id(file, chunks->at[chunks->count - 1].offset, "RGBA");
}

static void check_main_end(const FormatVoxCursor *file, size_t main_offset, uint64_t main_end,
                           const FormatVoxChunks *chunks) {
    if (main_end <= file->end + MOST_OVERCOUNT) return;
    unsigned long long missing = main_end - file->end;
    if (ends_as_plain_model(file, chunks))
        format_vox_warn(file->report, main_offset,
                        "MAIN claims %llu bytes more than the file has, so its end may be missing",
                        missing);
    else
        format_vox_fail(file->report, main_offset,
                        "the file is cut short or damaged: MAIN claims %llu bytes more than it has",
                        missing);
}

static bool is_padding(const FormatVoxCursor *file) {
    static const uint8_t zeros[HEADER_BYTES];
    size_t left = file->end - file->at;
    return left < HEADER_BYTES && memcmp(file->file + file->at, zeros, left) == 0;
}

static void take_chunk(FormatVoxCursor *file, bool is_first_generator, FormatVoxChunks *chunks) {
    size_t left = file->end - file->at;
    FormatVoxChunk chunk = mended_chunk(file, is_first_generator);
    unsigned long long bytes = end_of(chunk) - chunk.offset;
    if (left < HEADER_BYTES) {
        format_vox_fail(file->report, file->at, "the file is cut short, inside a chunk's header");
    } else if (bytes > left) {
        format_vox_fail(
            file->report, file->at,
            "the file is cut short or damaged: a chunk takes %llu bytes, and %zu are left", bytes,
            left);
    } else if (!CORE_APPEND(*chunks, chunk)) {
        core_fail_out_of_memory(file->report->error);
        file->report->failed = true;
    }
    format_vox_take(file, bytes);
}

void format_vox_list_chunks(FormatVoxCursor file, bool is_first_generator,
                            FormatVoxChunks *chunks) {
    size_t main_offset = file.at;
    uint64_t main_end = enter_main(&file, is_first_generator);
    while (!file.report->failed && !is_padding(&file) &&
           (file.at < main_end || goes_on_past_main(&file, is_first_generator)))
        take_chunk(&file, is_first_generator, chunks);
    check_main_end(&file, main_offset, main_end, chunks);
}
