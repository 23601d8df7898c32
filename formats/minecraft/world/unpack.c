#include "formats/minecraft/world/unpack.h"

#include "core/base/list.h"

#include <lz4.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

// The game frames LZ4's blocks as the library lz4-java does, which is not LZ4's own frame.
static const char LZ4_MARK[8] = {'L', 'Z', '4', 'B', 'l', 'o', 'c', 'k'};
enum { LZ4_STORED = 1, LZ4_PACKED = 2, LZ4_CHECKED_BITS = 0xfffffff };
#define LZ4_CHECK_SEED 0x9747b28cU

typedef struct {
    int method;
    size_t packed_size, size;
    uint32_t check;
    const uint8_t *bytes;
} Lz4Block;

static bool take_block(CoreByteReader *reader, Lz4Block *block) {
    const uint8_t *mark = core_take_bytes(reader, sizeof LZ4_MARK);
    block->method = (int)core_take_little(reader, 1) >> 4;
    block->packed_size = core_take_little(reader, 4);
    block->size = core_take_little(reader, 4);
    block->check = (uint32_t)core_take_little(reader, 4);
    block->bytes = core_take_bytes(reader, block->packed_size);
    return mark && block->bytes && memcmp(mark, LZ4_MARK, sizeof LZ4_MARK) == 0;
}

static bool expand_block(const Lz4Block *block, uint8_t *plain) {
    if (block->method == LZ4_STORED && block->packed_size == block->size)
        memcpy(plain, block->bytes, block->size);
    else if (block->method != LZ4_PACKED ||
             LZ4_decompress_safe((const char *)block->bytes, (char *)plain, (int)block->packed_size,
                                 (int)block->size) != (int)block->size)
        return false;
    return (XXH32(plain, block->size, LZ4_CHECK_SEED) & LZ4_CHECKED_BITS) == block->check;
}

static bool unpack_lz4(FormatUnpacker *unpacker, CoreBytes packed, size_t limit, CoreBytes *plain,
                       CoreError *error) {
    CoreByteReader reader = {.at = packed.bytes, .left = packed.size};
    size_t size = 0;
    for (Lz4Block block; take_block(&reader, &block); size += block.size) {
        if (block.size == 0) {
            *plain = (CoreBytes){unpacker->room, size};
            return true;
        }
        if (block.size > limit - size)
            return core_fail(error, "its compressed data holds more than the limit of %zu MB",
                             limit >> 20);
        if (!CORE_RESERVE(unpacker->room, unpacker->capacity, size + block.size))
            return core_fail_out_of_memory(error);
        if (!expand_block(&block, unpacker->room + size)) break;
    }
    return core_fail(error, "its compressed data is damaged or cut short");
}

static size_t limit_for(size_t packed_size) {
    const size_t limit = FORMAT_CHUNK_LEAST_LIMIT + FORMAT_CHUNK_MOST_RATIO * packed_size;
    return limit < FORMAT_CHUNK_MOST_BYTES ? limit >> 20 << 20 : FORMAT_CHUNK_MOST_BYTES;
}

bool format_unpack_chunk(FormatUnpacker *unpacker, int compression, CoreBytes packed,
                         CoreBytes *plain, CoreError *error) {
    const size_t limit = limit_for(packed.size);
    switch (compression) {
    case FORMAT_CHUNK_GZIP:
    case FORMAT_CHUNK_ZLIB:
        return format_inflate(&unpacker->inflater,
                              compression == FORMAT_CHUNK_GZIP ? FORMAT_GZIP : FORMAT_ZLIB,
                              packed.bytes, packed.size, limit, plain, error);
    case FORMAT_CHUNK_PLAIN:
        *plain = packed;
        return true;
    case FORMAT_CHUNK_LZ4:
        return unpack_lz4(unpacker, packed, limit, plain, error);
    default:
        return core_fail(error, "its kind of compression, %d, is unknown", compression);
    }
}

void format_unpacker_free(FormatUnpacker *unpacker) {
    format_inflater_free(&unpacker->inflater);
    free(unpacker->room);
    *unpacker = (FormatUnpacker){0};
}
