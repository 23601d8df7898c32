#include "formats/vox/read/length.h"

#include "formats/vox/read/chunks.h"

#include <stdlib.h>

enum { FILE_HEADER_BYTES = 8 };

// 0 if the chunks cannot be listed that way.
static size_t end_of_chunks(CoreBytes file, bool is_first_generator) {
    CoreError ignored;
    FormatVoxReport report = {.name = "", .error = &ignored};
    FormatVoxChunks chunks = {0};
    format_vox_list_chunks((FormatVoxCursor){file.bytes, FILE_HEADER_BYTES, file.size, "", &report},
                           is_first_generator, &chunks);
    FormatVoxChunk last =
        chunks.count ? chunks.at[chunks.count - 1] : (FormatVoxChunk){.offset = FILE_HEADER_BYTES};
    free(chunks.at);
    return report.failed ? 0
                         : last.offset + FORMAT_VOX_CHUNK_HEADER_BYTES + last.content_bytes +
                               last.children_bytes;
}

size_t format_vox_length(CoreBytes file) {
    size_t first = end_of_chunks(file, true), later = end_of_chunks(file, false);
    size_t end = first > later ? first : later;
    if (end == 0 || end > file.size) return file.size;
    while (end < file.size && file.bytes[end] == 0) end++; // MAIN's length may count padding.
    return end;
}
