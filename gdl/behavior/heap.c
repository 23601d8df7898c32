#include "core/base/list.h"
#include "gdl/behavior/datum.h"

#include <stdlib.h>

enum { LEAST_SWEPT_BYTES = 1 << 20 };

static void *allocate(GdlHeap *heap, size_t bytes) {
    GdlBlock *block = bytes <= UINT32_MAX ? calloc(1, bytes) : NULL;
    if (!block) return NULL;
    *block = (GdlBlock){.next = heap->blocks, .bytes = (uint32_t)bytes};
    heap->blocks = block;
    heap->bytes += bytes;
    return block;
}

static void release(GdlBlock *block) {
    if (!block->is_string) core_index_free(&((GdlMembers *)block)->keys);
    free(block);
}

static bool make_room_for_string(GdlHeap *heap) {
    const size_t count = (size_t)heap->index.count + 1;
    return CORE_RESERVE(heap->strings, heap->string_capacity, count) &&
           core_index_reserve(&heap->index, count);
}

// There is room for it.
static void list_string(GdlHeap *heap, GdlString *string) {
    const int entry = (int)heap->index.count;
    heap->strings[entry] = string;
    (void)core_index_add(&heap->index, string->hash, entry);
}

GdlString *gdl_heap_string(GdlHeap *heap, const char *text, size_t length) {
    uint64_t hash = length;
    for (size_t i = 0; i < length; i++) hash = (hash ^ (unsigned char)text[i]) * 0x100000001b3U;
    hash = core_mix64(hash);
    CORE_EACH_CANDIDATE (entry, &heap->index, hash) {
        GdlString *known = heap->strings[entry];
        if (known->length == length && memcmp(known->text, text, length) == 0) return known;
    }
    GdlString *string =
        make_room_for_string(heap) ? allocate(heap, sizeof *string + length + 1) : NULL;
    if (!string) return NULL;
    string->block.is_string = true;
    string->hash = hash;
    string->length = length;
    memcpy(string->text, text, length);
    list_string(heap, string);
    return string;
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

GdlMembers *gdl_heap_permanent_list(GdlHeap *heap, int32_t count) {
    GdlMembers *list = gdl_heap_list(heap, count);
    if (list) list->block.is_permanent = true;
    return list;
}

static void add_inner(GdlMembers *outer, const GdlMembers *inner) {
    outer->size = core_min(outer->size + inner->size, GDL_MAX_VALUE_SIZE + 1);
    outer->nesting = core_max(outer->nesting, core_min(inner->nesting, GDL_MAX_NESTING) + 1);
    outer->has_objects |= inner->has_objects;
}

GdlDatum gdl_collection(GdlTypes type, GdlMembers *members) {
    if (!members) return gdl_none();
    GdlTypes types = 0;
    for (int32_t i = 0; i < members->count; i++) types |= members->at[i].type;
    members->size = members->count;
    members->nesting = 1;
    members->has_objects = types & GDL_TYPE_OBJECT;
    for (int32_t i = 0; types & GDL_TYPE_COLLECTION && i < members->count; i++)
        if (members->at[i].type & GDL_TYPE_COLLECTION) add_inner(members, members->at[i].list);
    return (GdlDatum){type, .list = members};
}

// NULL when out of memory.
static GdlMembers *literal_members(GdlHeap *heap, const GdlValue *literal) {
    GdlMembers *members = gdl_heap_permanent_list(heap, literal->count);
    for (int i = 0; members && i < literal->count; i++)
        if (!gdl_heap_literal(heap, &literal->members[i], &members->at[i])) return NULL;
    return members;
}

bool gdl_heap_literal(GdlHeap *heap, const GdlValue *literal, GdlDatum *datum) {
    *datum = gdl_none();
    if (literal->type & GDL_TYPE_COLLECTION)
        *datum = gdl_collection(literal->type, literal_members(heap, literal));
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
    if (!(datum.type & GDL_TYPE_COLLECTION) || datum.list->block.is_marked) return;
    datum.list->block.is_marked = true;
    for (int32_t i = 0; i < datum.list->count; i++) gdl_heap_mark(datum.list->at[i]);
}

void gdl_heap_sweep(GdlHeap *heap) {
    core_index_clear(&heap->index);
    for (GdlBlock **link = &heap->blocks; *link;) {
        GdlBlock *block = *link;
        if (block->is_marked || block->is_permanent) {
            block->is_marked = false;
            if (block->is_string) list_string(heap, (GdlString *)block);
            link = &block->next;
        } else {
            *link = block->next;
            heap->bytes -= block->bytes;
            release(block);
        }
    }
    heap->bytes_after_sweep = heap->bytes;
}

void gdl_heap_free(GdlHeap *heap) {
    while (heap->blocks) {
        GdlBlock *block = heap->blocks;
        heap->blocks = block->next;
        release(block);
    }
    free((void *)heap->strings);
    core_index_free(&heap->index);
    *heap = (GdlHeap){0};
}
