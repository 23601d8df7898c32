#include "svo/light/sites.h"

#include "svo/light/roofs.h"
#include "svo/tree/leaves.h"

// A coarser brick holds far more sites than its faces will ask about.
enum { COARSEST_LISTED = 3, SITES_A_SIDE = 1 << COARSEST_LISTED };

// The full-detail bricks of a coarse one: bit x + 8 z of layer y.
typedef struct {
    uint64_t layers[SITES_A_SIDE];
} Sites;
_Static_assert(SITES_A_SIDE *SITES_A_SIDE <= 64, "a layer must fit a word");

static CoreBox find_lamps(SvoReader *reader, CoreCell origin, int level) {
    CoreLampFinder *find = reader->tree->source.find_lamps;
    return find ? find(reader->source_reader, origin, level) : (CoreBox){0};
}

bool svo_may_have_lamps(SvoReader *reader, CoreCell origin) {
    return svo_has_veins(reader) ||
           !core_box_is_empty(find_lamps(reader, origin, CORE_BLOCK_LEVEL));
}

// The cell is given from the coarse brick's origin.
static void mark(Sites *sites, CoreCell cell) {
    sites->layers[cell.y / CORE_BLOCK_SIDE] |=
        1ULL << (cell.x / CORE_BLOCK_SIDE + cell.z / CORE_BLOCK_SIDE * SITES_A_SIDE);
}

typedef struct {
    CoreBox box;
    CoreBox of_veins; // Only bricks that reach into it are built to look for those.
    bool is_outdoors;
    SvoSiteVisitor *visit;
    void *context;
} Search;

static bool meets(CoreBox box, CoreCell origin, int level) {
    return core_box_overlaps(box, core_box_cube(origin, level));
}

static bool ask_source(SvoReader *reader, CoreCell origin, int level, const Search *search) {
    const CoreBox lamps = core_box_intersect(find_lamps(reader, origin, level), search->box);
    if (core_box_is_empty(lamps)) return true;
    if (level == CORE_BLOCK_LEVEL) return search->visit(reader, origin, search->context);
    for (int child = 0; child < 8; child++) {
        const CoreCell corner = svo_child_origin(origin, level, child);
        if (meets(lamps, corner, level - 1) && !ask_source(reader, corner, level - 1, search))
            return false;
    }
    return true;
}

typedef struct {
    Sites *sites;
    CoreCell origin;
} Marker;

static bool mark_site(SvoReader *reader, CoreCell origin, void *context) {
    (void)reader;
    const Marker *marker = context;
    mark(marker->sites, core_cell_subtract(origin, marker->origin));
    return true;
}

static void *make_lamp_sites(SvoReader *reader, SvoBrickAddress brick) {
    Marker marker = {svo_light_make_room(reader, sizeof(Sites)), brick.origin};
    const Search search = {core_box_world(), .visit = mark_site, .context = &marker};
    if (marker.sites) ask_source(reader, brick.origin, CORE_BLOCK_LEVEL + brick.detail, &search);
    return marker.sites;
}

// The cells of a leaf that have an open neighbour in the brick.
static SvoMask beside_open(const SvoLeaves *opaque, int leaf) {
    const SvoMask own = opaque->of[leaf];
    SvoMask covered = ~(SvoMask)0;
    for (int axis = 0; axis < 3; axis++) {
        const int place = leaf >> 2 * axis & 3, stride = 1 << 2 * axis;
        covered &=
            svo_mask_slide(own, place < 3 ? opaque->of[leaf + stride] : ~(SvoMask)0, axis, 1) &
            svo_mask_slide(place > 0 ? opaque->of[leaf - stride] : ~(SvoMask)0, own, axis, 3);
    }
    return ~covered;
}

static CoreCell scaled(CoreCell cell, int detail) {
    return core_cell(cell.x << detail, cell.y << detail, cell.z << detail);
}

// The cell is counted from the brick's origin, and only neighbours in the brick are asked.
static bool is_beside_sky(SvoReader *reader, SvoBrickAddress brick, CoreCell cell) {
    for (int face = 0; face < CORE_FACES; face++) {
        CoreCell next = cell;
        next.at[face / 2] =
            core_clamp(cell.at[face / 2] + (face % 2 ? 1 : -1), 0, CORE_BLOCK_SIDE - 1);
        if (svo_is_under_sky(reader, core_cell_add(brick.origin, scaled(next, brick.detail)),
                             brick.detail))
            return true;
    }
    return false;
}

// All of them, and then those that are outdoors.
static void *make_vein_sites(SvoReader *reader, SvoBrickAddress brick) {
    Sites *sites = svo_light_make_room(reader, 2 * sizeof *sites);
    if (!sites) return NULL;
    SvoLeaves glowing, opaque;
    svo_read_leaves(reader, brick.origin, brick.detail, SVO_LEAF_SIDE, SVO_GLOWING_CELLS, &glowing);
    if (!glowing.any) return sites;
    svo_read_leaves(reader, brick.origin, brick.detail, SVO_LEAF_SIDE, SVO_OPAQUE_CELLS, &opaque);
    for (uint64_t leaves = glowing.any; leaves; leaves &= leaves - 1) {
        const int leaf = __builtin_ctzll(leaves);
        for (SvoMask rest = glowing.of[leaf] & beside_open(&opaque, leaf); rest; rest &= rest - 1) {
            const CoreCell cell = core_cell_add(svo_leaf_origin(core_cell(0, 0, 0), leaf),
                                                svo_mask_cell(__builtin_ctzll(rest)));
            mark(&sites[0], scaled(cell, brick.detail));
            if (is_beside_sky(reader, brick, cell)) mark(&sites[1], scaled(cell, brick.detail));
        }
    }
    return sites;
}

static bool visit_listed(SvoReader *reader, SvoBrickAddress brick, const Search *search) {
    const Sites *lamps = svo_light_part(reader, brick, SVO_LIGHT_LAMP_SITES, make_lamp_sites);
    const Sites *veins = meets(search->of_veins, brick.origin, CORE_BLOCK_LEVEL + brick.detail)
                             ? svo_light_part(reader, brick, SVO_LIGHT_VEIN_SITES, make_vein_sites)
                             : NULL;
    for (int y = 0; lamps && y < 1 << brick.detail; y++)
        for (uint64_t rest = lamps->layers[y] | (veins ? veins[search->is_outdoors].layers[y] : 0);
             rest; rest &= rest - 1) {
            const int bit = __builtin_ctzll(rest);
            const CoreCell origin = core_cell_add(
                brick.origin, core_cell(bit % SITES_A_SIDE * CORE_BLOCK_SIDE, y * CORE_BLOCK_SIDE,
                                        bit / SITES_A_SIDE * CORE_BLOCK_SIDE));
            if (meets(search->box, origin, CORE_BLOCK_LEVEL) &&
                !search->visit(reader, origin, search->context))
                return false;
        }
    return true;
}

static void *make_lamp_box(SvoReader *reader, SvoBrickAddress brick) {
    CoreBox *box = svo_light_make_room(reader, sizeof *box);
    if (box) *box = find_lamps(reader, brick.origin, CORE_BLOCK_LEVEL + brick.detail);
    return box;
}

// As ask_source, but it keeps the answers, since the cells round this one will ask again.
static bool visit_unlisted(SvoReader *reader, SvoBrickAddress brick, const Search *search) {
    if (brick.detail == 1) return visit_listed(reader, brick, search);
    const CoreBox *all = svo_light_part(reader, brick, SVO_LIGHT_LAMP_BOX, make_lamp_box);
    if (!all) return true;
    const CoreBox lamps = core_box_intersect(*all, search->box);
    const int level = CORE_BLOCK_LEVEL + brick.detail;
    for (int child = 0; child < 8 && !core_box_is_empty(lamps); child++) {
        const SvoBrickAddress part = {svo_child_origin(brick.origin, level, child),
                                      brick.detail - 1};
        if (meets(lamps, part.origin, level - 1) && !visit_unlisted(reader, part, search))
            return false;
    }
    return true;
}

bool svo_visit_lamp_sites(SvoReader *reader, SvoLitCell lit, CoreBox box, SvoSiteVisitor *visit,
                          void *context) {
    const int level = CORE_BLOCK_LEVEL + lit.detail, leaf_level = SVO_LEAF_LEVEL + lit.detail;
    Search search = {core_box_intersect(box, core_box_world()), .is_outdoors = lit.is_outdoors,
                     .visit = visit, .context = context};
    const bool is_listed = lit.detail <= COARSEST_LISTED;
    // A face reads the leaves round its own in any case.
    if (is_listed && svo_has_veins(reader))
        search.of_veins = core_box_grow(
            core_box_cube(core_cell_align(lit.cell, leaf_level), leaf_level), 1 << leaf_level);
    const CoreCell first = core_cell_align(search.box.low, level), end = search.box.high;
    for (int32_t y = first.y; y < end.y; y += 1 << level)
        for (int32_t z = first.z; z < end.z; z += 1 << level)
            for (int32_t x = first.x; x < end.x; x += 1 << level)
                if (!(is_listed ? visit_listed : visit_unlisted)(
                        reader, (SvoBrickAddress){core_cell(x, y, z), lit.detail}, &search))
                    return false;
    return true;
}
