// Trusts no byte. After a fault every read gives its least value, so the parse soon ends.
#include "svo/edits/encoding.h"

typedef struct {
    SvoLayer *layer;
    CoreByteReader reader;
    SvoMemo memo;
    const char *fault; // The first.
} Decoder;

bool svo_page_fail(CoreError *error, SvoPageKey key, const char *cause) {
    return core_fail_as(error, VXK_DAMAGED,
                        "the page of edits at %d,%d,%d, level %d, is damaged: %s", key.origin.x,
                        key.origin.y, key.origin.z, key.level, cause);
}

static bool require(Decoder *decoder, bool condition, const char *fault) {
    if (!condition && !decoder->fault) {
        decoder->fault = fault;
        decoder->reader.left = 0;
    }
    return !decoder->fault;
}

static uint64_t get_fixed(Decoder *decoder, int size) {
    uint64_t number = core_take_little(&decoder->reader, size);
    require(decoder, !decoder->reader.has_run_out, "it ends too soon");
    return number;
}

static SvoCount get_count(Decoder *decoder, SvoCount most) {
    SvoCount number;
    if (core_take_varint(&decoder->reader, 3 * CORE_WORLD_LEVEL, &number) && number <= most)
        return number;
    require(decoder, false,
            decoder->reader.has_run_out ? "it ends too soon" : "a number is out of range");
    return 0;
}

static int32_t get_number(Decoder *decoder, int32_t most) {
    return (int32_t)get_count(decoder, (uint32_t)most);
}

// A position from `low` up to but not `high`, in a cube smaller than the world.
static int32_t get_position(Decoder *decoder, int32_t low, int32_t high) {
    return low + get_number(decoder, high - low - 1);
}

static SvoState get_state(Decoder *decoder) {
    int32_t code = get_number(decoder, CORE_MAX_MATERIALS);
    if (code == 0) return SVO_UNTOUCHED;
    uint16_t number = (uint16_t)(code - 1);
    uint16_t *asked = &decoder->memo.asked[number % SVO_MEMO_SLOTS];
    CoreMaterialId *material = &decoder->memo.answer[number % SVO_MEMO_SLOTS];
    if (*asked != number) {
        const SvoPageStore *store = &decoder->layer->store;
        require(decoder,
                store->find_material(store->self, number, material) && *material != SVO_UNTOUCHED,
                "it names an unknown material");
        *asked = number;
    }
    return *material;
}

static SvoState get_edited_state(Decoder *decoder) {
    SvoState state = get_state(decoder);
    require(decoder, state != SVO_UNTOUCHED, "an edit has no material");
    return state;
}

static CoreBox get_box(Decoder *decoder, CoreBox cube) {
    CoreBox box;
    for (int axis = 0; axis < 3; axis++) {
        box.low.at[axis] = get_position(decoder, cube.low.at[axis], cube.high.at[axis]);
        box.high.at[axis] = get_position(decoder, box.low.at[axis], cube.high.at[axis]) + 1;
    }
    return box;
}

static bool get_list(Decoder *decoder, SvoEditNode *node, CoreBox cube) {
    int piece_count = get_number(decoder, SVO_MAX_LIST_PIECES);
    int dot_count = get_number(decoder, SVO_MAX_LIST_DOTS);
    SvoList list;
    if (!svo_list_allocate(&list, piece_count, dot_count)) return false;
    svo_node_make_list(decoder->layer, node, list);
    for (int i = 0; i < piece_count && !decoder->fault; i++) {
        CoreBox box = get_box(decoder, cube);
        list.pieces[i] = (SvoPiece){box, get_edited_state(decoder)};
        for (int other = 0; other < i; other++)
            require(decoder, !core_box_overlaps(box, list.pieces[other].box), "two boxes overlap");
    }
    for (int i = 0; i < dot_count; i++) {
        CoreCell cell;
        cell.y = get_position(decoder, i ? list.dots[i - 1].cell.y : cube.low.y, cube.high.y);
        cell.z = get_position(decoder, cube.low.z, cube.high.z);
        cell.x = get_position(decoder, cube.low.x, cube.high.x);
        list.dots[i] = (SvoDot){cell, get_edited_state(decoder)};
        require(decoder, i == 0 || core_cell_compare(list.dots[i - 1].cell, cell) < 0,
                "its cells are out of order");
    }
    return true;
}

static bool get_tile(Decoder *decoder, SvoEditNode *node) {
    if (!svo_node_make_tile(decoder->layer, node)) return false;
    for (int next = 0; next < SVO_TILE_CELLS;) {
        int last = get_position(decoder, next, SVO_TILE_CELLS);
        for (SvoState state = get_state(decoder); next <= last; next++)
            node->tile->states[next] = state;
    }
    return true;
}

// The rest is checked against the page itself, when that is loaded.
static void get_summary(Decoder *decoder, SvoSummary *summary, CoreBox cube) {
    summary->placed = get_count(decoder, svo_count_cells(cube));
    summary->dug = get_count(decoder, svo_count_cells(cube));
    if (svo_summary_is_empty(summary)) return;
    summary->hash = get_fixed(decoder, 8);
    summary->edited_box = get_box(decoder, cube);
    require(decoder, summary->placed + summary->dug <= svo_count_cells(summary->edited_box),
            "a box is too small for its cells");
    if (!summary->placed) return;
    CoreBox box = summary->placed_box = get_box(decoder, cube);
    summary->top.y = box.high.y - 1;
    summary->top.z = get_position(decoder, box.low.z, box.high.z);
    summary->top.x = get_position(decoder, box.low.x, box.high.x);
    summary->material = get_edited_state(decoder);
    summary->is_mixed = get_number(decoder, 1);
    require(decoder,
            summary->material != CORE_AIR && summary->placed <= svo_count_cells(box) &&
                core_box_equal(core_box_intersect(box, summary->edited_box), box),
            "a summary contradicts itself");
}

// False when out of memory.
static bool get_children(Decoder *decoder, SvoFork *fork) {
    bool ok = true;
    for (int octant = 0; ok && octant < 8; octant++) {
        SvoEditNode *node = &fork->children[octant];
        SvoCube cube = svo_cube_child(fork->cube, octant);
        bool is_lowest = cube.level == SVO_TILE_LEVEL, is_page = svo_is_page_level(cube.level);
        uint64_t tag = get_fixed(decoder, 1);
        if (tag == SVO_TAG_LIST) {
            ok = get_list(decoder, node, svo_cube_box(cube));
        } else if (tag == SVO_TAG_TILE && is_lowest) {
            ok = get_tile(decoder, node);
        } else if (tag == SVO_TAG_FORK && !is_page) {
            ok =
                svo_node_make_fork(decoder->layer, node, cube) && get_children(decoder, node->fork);
        } else if (tag == SVO_TAG_PAGE && is_page && !is_lowest) {
            node->kind = SVO_NODE_STORED;
            get_summary(decoder, &node->summary, svo_cube_box(cube));
        } else {
            require(decoder, tag == SVO_TAG_UNTOUCHED, "a node is of the wrong kind");
        }
        node->is_untidy = node->kind != SVO_NODE_STORED;
    }
    return ok;
}

bool svo_page_decode(SvoLayer *layer, SvoFork *page, CoreBytes bytes, CoreError *error) {
    if (bytes.size <= SVO_PAGE_SEAL_BYTES)
        return svo_page_fail(error, page->cube, bytes.size ? "it ends too soon" : "it is missing");
    size_t size = bytes.size - SVO_PAGE_SEAL_BYTES;
    if (core_get_little(bytes.bytes + size, SVO_PAGE_SEAL_BYTES) !=
        svo_page_seal(page->cube, bytes.bytes, size))
        return svo_page_fail(error, page->cube, "its checksum is wrong");
    Decoder decoder = {.layer = layer, .reader = {.at = bytes.bytes, .left = size}};
    require(&decoder, get_fixed(&decoder, 1) == SVO_PAGE_VERSION, "its version is unknown");
    if (!get_children(&decoder, page)) return core_fail_out_of_memory(error);
    return require(&decoder, decoder.reader.left == 0, "bytes follow its end") ||
           svo_page_fail(error, page->cube, decoder.fault);
}
