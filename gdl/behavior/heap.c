#include "gdl/behavior/datum.h"

#include <stdlib.h>

enum { FIRST_TABLE_SIZE = 256, LEAST_SWEPT_BYTES = 1 << 20 };

static void *allocate(GdlHeap *heap, size_t bytes) {
    GdlBlock *block = calloc(1, bytes);
    if (!block) return NULL;
    *block = (GdlBlock){.next = heap->blocks, .bytes = bytes};
    heap->blocks = block;
    heap->bytes += bytes;
    return block;
}

// The slot that holds the text, or the empty one where it belongs.
static GdlString **probe(const GdlHeap *heap, uint64_t hash, const char *text, size_t length) {
    for (uint64_t at = hash;; at++) {
        GdlString **slot = &heap->strings[at & (heap->string_capacity - 1)];
        if (!*slot || ((*slot)->hash == hash && (*slot)->length == length &&
                       memcmp((*slot)->text, text, length) == 0))
            return slot;
    }
}

static void refill_table(GdlHeap *heap) {
    memset((void *)heap->strings, 0, heap->string_capacity * sizeof(GdlString *));
    heap->string_count = 0;
    for (GdlBlock *block = heap->blocks; block; block = block->next) {
        if (!block->is_string) continue;
        GdlString *string = (GdlString *)block;
        *probe(heap, string->hash, string->text, string->length) = string;
        heap->string_count++;
    }
}

static bool grow_table(GdlHeap *heap) {
    size_t capacity = heap->string_capacity ? 2 * heap->string_capacity : FIRST_TABLE_SIZE;
    GdlString **strings = (GdlString **)malloc(capacity * sizeof(GdlString *));
    if (!strings) return false;
    free((void *)heap->strings);
    heap->strings = strings;
    heap->string_capacity = capacity;
    refill_table(heap);
    return true;
}

GdlString *gdl_heap_string(GdlHeap *heap, const char *text, size_t length) {
    if (2 * heap->string_count >= heap->string_capacity && !grow_table(heap)) return NULL;
    uint64_t hash = length;
    for (size_t i = 0; i < length; i++) hash = (hash ^ (unsigned char)text[i]) * 0x100000001b3U;
    hash = core_mix64(hash);
    GdlString **slot = probe(heap, hash, text, length);
    if (*slot) return *slot;

    GdlString *string = allocate(heap, sizeof *string + length + 1);
    if (!string) return NULL;
    string->block.is_string = true;
    string->hash = hash;
    string->length = length;
    memcpy(string->text, text, length);
    heap->string_count++;
    return *slot = string;
}

GdlString *gdl_heap_permanent(GdlHeap *heap, const char *text) {
    GdlString *string = gdl_heap_string(heap, text, strlen(text));
    if (string) string->block.is_permanent = true;
    return string;
}

GdlMembers *gdl_heap_list(GdlHeap *heap, int32_t count) {
    GdlMembers *list = allocate(heap, sizeof *list + (size_t)count * sizeof(GdlDatum));
    if (list) list->count = count;
    return list;
}

bool gdl_heap_literal(GdlHeap *heap, const GdlValue *literal, GdlDatum *datum) {
    *datum = gdl_none();
    if (literal->type == GDL_TYPE_BOOL) *datum = gdl_bool(literal->truth);
    if (literal->type == GDL_TYPE_INT) *datum = gdl_int(literal->integer);
    if (literal->type == GDL_TYPE_FLOAT) *datum = gdl_float(literal->real);
    if (literal->type == GDL_TYPE_POSITION) *datum = gdl_position(literal->position);
    if (literal->type == GDL_TYPE_STRING)
        *datum = gdl_string(gdl_heap_permanent(heap, literal->string));
    return datum->type == literal->type;
}

bool gdl_heap_wants_sweep(const GdlHeap *heap) {
    return heap->bytes > LEAST_SWEPT_BYTES + 2 * heap->bytes_after_sweep;
}

void gdl_heap_mark(GdlDatum datum) {
    if (datum.type == GDL_TYPE_STRING) datum.string->block.is_marked = true;
    if (datum.type != GDL_TYPE_LIST || datum.list->block.is_marked) return;
    datum.list->block.is_marked = true;
    for (int32_t i = 0; i < datum.list->count; i++) gdl_heap_mark(datum.list->at[i]);
}

void gdl_heap_sweep(GdlHeap *heap) {
    for (GdlBlock **link = &heap->blocks; *link;) {
        GdlBlock *block = *link;
        if (block->is_marked || block->is_permanent) {
            block->is_marked = false;
            link = &block->next;
        } else {
            *link = block->next;
            heap->bytes -= block->bytes;
            free(block);
        }
    }
    heap->bytes_after_sweep = heap->bytes;
    if (heap->strings) refill_table(heap);
}

void gdl_heap_free(GdlHeap *heap) {
    while (heap->blocks) {
        GdlBlock *block = heap->blocks;
        heap->blocks = block->next;
        free(block);
    }
    free((void *)heap->strings);
    *heap = (GdlHeap){0};
}
