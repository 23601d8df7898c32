#include "svo/edits/encoding.h"

#include <stdlib.h>

// No node's own bytes, nor one piece's or dot's, come to more than these.
enum { NODE_BYTES = 4 * SVO_TILE_CELLS + 1, PIECE_BYTES = 33, DOT_BYTES = 18 };
_Static_assert(64 * (8 + SVO_MAX_LIST_PIECES * PIECE_BYTES + SVO_MAX_LIST_DOTS * DOT_BYTES) + 32 <=
                   SVO_MAX_PAGE_BYTES,
               "the fullest page must fit the store");

typedef struct {
    const SvoPageStore *store;
    uint8_t *next;
    SvoMemo memo;
    bool failed;
    CoreError *error;
} Encoder;

uint64_t svo_page_seal(SvoPageKey key, const uint8_t *bytes, size_t size) {
    uint64_t seal = core_mix64((uint64_t)size << 8 | (uint64_t)key.level);
    for (int axis = 0; axis < 3; axis++) seal = core_mix64(seal ^ (uint32_t)key.origin.at[axis]);
    size_t start = 0;
    for (; start + 8 <= size; start += 8)
        seal = core_mix64(seal ^ core_get_little(bytes + start, 8));
    if (start < size) seal = core_mix64(seal ^ core_get_little(bytes + start, (int)(size - start)));
    return seal;
}

static void put_byte(Encoder *encoder, uint64_t byte) { *encoder->next++ = (uint8_t)byte; }

static void put_word(Encoder *encoder, uint64_t word) {
    encoder->next = core_put_little(encoder->next, word, 8);
}

static void put_number(Encoder *encoder, SvoCount number) {
    encoder->next = core_put_varint(encoder->next, number);
}

static void put_state(Encoder *encoder, SvoState state) {
    if (state == SVO_UNTOUCHED) {
        put_byte(encoder, 0);
        return;
    }
    uint16_t *asked = &encoder->memo.asked[state % SVO_MEMO_SLOTS];
    uint16_t *number = &encoder->memo.answer[state % SVO_MEMO_SLOTS];
    if (*asked != state && !encoder->failed)
        encoder->failed =
            !encoder->store->number_material(encoder->store->self, state, number, encoder->error);
    *asked = state;
    put_number(encoder, *number + 1U);
}

static void put_box(Encoder *encoder, CoreBox box, CoreCell origin) {
    for (int axis = 0; axis < 3; axis++) {
        put_number(encoder, svo_distance(origin.at[axis], box.low.at[axis]));
        put_number(encoder, svo_distance(box.low.at[axis], box.high.at[axis]) - 1);
    }
}

static void put_list(Encoder *encoder, const SvoList *list, CoreCell origin) {
    put_number(encoder, list->piece_count);
    put_number(encoder, list->dot_count);
    for (int i = 0; i < list->piece_count; i++) {
        put_box(encoder, list->pieces[i].box, origin);
        put_state(encoder, list->pieces[i].state);
    }
    for (int i = 0; i < list->dot_count; i++) {
        CoreCell cell = list->dots[i].cell;
        put_number(encoder, svo_distance(i ? list->dots[i - 1].cell.y : origin.y, cell.y));
        put_number(encoder, svo_distance(origin.z, cell.z));
        put_number(encoder, svo_distance(origin.x, cell.x));
        put_state(encoder, list->dots[i].state);
    }
}

static void put_tile(Encoder *encoder, const SvoTile *tile) {
    for (unsigned start = 0, end = 0; start < SVO_TILE_CELLS; start = end) {
        while (end < SVO_TILE_CELLS && tile->states[end] == tile->states[start]) end++;
        put_number(encoder, end - start - 1);
        put_state(encoder, tile->states[start]);
    }
}

static void put_summary(Encoder *encoder, const SvoSummary *summary, CoreCell origin) {
    put_number(encoder, summary->placed);
    put_number(encoder, summary->dug);
    if (svo_summary_is_empty(summary)) return;
    put_word(encoder, summary->hash);
    put_box(encoder, summary->edited_box, origin);
    if (!summary->placed) return;
    put_box(encoder, summary->placed_box, origin);
    put_number(encoder, svo_distance(summary->placed_box.low.z, summary->top.z));
    put_number(encoder, svo_distance(summary->placed_box.low.x, summary->top.x));
    put_state(encoder, summary->material);
    put_byte(encoder, summary->is_mixed);
}

static SvoTag tag_of(const SvoEditNode *node, int level) {
    if (node->kind == SVO_NODE_TILE) return SVO_TAG_TILE;
    if (node->kind != SVO_NODE_LIST) return svo_is_page_level(level) ? SVO_TAG_PAGE : SVO_TAG_FORK;
    return node->list.piece_count || node->list.dot_count ? SVO_TAG_LIST : SVO_TAG_UNTOUCHED;
}

static void put_children(Encoder *encoder, const SvoFork *fork) {
    for (int octant = 0; octant < 8; octant++) {
        const SvoEditNode *node = &fork->children[octant];
        SvoCube cube = svo_cube_child(fork->cube, octant);
        SvoTag tag = tag_of(node, cube.level);
        put_byte(encoder, tag);
        if (tag == SVO_TAG_LIST) put_list(encoder, &node->list, cube.origin);
        if (tag == SVO_TAG_TILE) put_tile(encoder, node->tile);
        if (tag == SVO_TAG_FORK) put_children(encoder, node->fork);
        if (tag == SVO_TAG_PAGE) put_summary(encoder, &node->summary, cube.origin);
    }
}

static size_t most_bytes(const SvoFork *fork) {
    size_t bytes = 8 * NODE_BYTES;
    for (int octant = 0; octant < 8; octant++) {
        const SvoEditNode *node = &fork->children[octant];
        SvoTag tag = tag_of(node, fork->cube.level - 1);
        if (tag == SVO_TAG_FORK) bytes += most_bytes(node->fork);
        if (tag == SVO_TAG_LIST)
            bytes += (size_t)node->list.piece_count * PIECE_BYTES +
                     (size_t)node->list.dot_count * DOT_BYTES;
    }
    return bytes;
}

bool svo_page_write(const SvoLayer *layer, const SvoFork *page, CoreError *error) {
    uint8_t *bytes = malloc(1 + most_bytes(page) + SVO_PAGE_SEAL_BYTES);
    if (!bytes) return core_fail_out_of_memory(error);
    Encoder encoder = {.store = &layer->store, .next = bytes, .error = error};
    put_byte(&encoder, SVO_PAGE_VERSION);
    put_children(&encoder, page);
    put_word(&encoder, svo_page_seal(page->cube, bytes, (size_t)(encoder.next - bytes)));
    bool ok = !encoder.failed && layer->store.write(layer->store.self, page->cube, bytes,
                                                    (size_t)(encoder.next - bytes), error);
    free(bytes);
    return ok;
}
