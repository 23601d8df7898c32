#include "raycast/path/light/lamps.h"

#include "core/base/list.h"

#include <float.h>
#include <stdlib.h>

// With more glowing faces than this, paths find them well enough by chance.
enum { MOST_LAMPS = 1 << 20, LEAST_CLUSTER_LEVEL = 2 };

static uint64_t hash_of(PathZoneName name) {
    return core_cell_hash(name.origin) + (uint64_t)name.detail;
}

bool path_zone_set_has(const PathZoneSet *set, PathZoneName name) {
    CORE_EACH_CANDIDATE (entry, &set->index, hash_of(name))
        if (core_cell_equal(set->at[entry].origin, name.origin) &&
            set->at[entry].detail == name.detail)
            return true;
    return false;
}

bool path_zone_set_add(PathZoneSet *set, PathZoneName name) {
    return path_zone_set_has(set, name) ||
           (CORE_APPEND(*set, name) && core_index_add(&set->index, hash_of(name), set->count - 1));
}

void path_zone_set_free(PathZoneSet *set) {
    free(set->at);
    core_index_free(&set->index);
    *set = (PathZoneSet){0};
}

void path_lamps_free(PathLamps *lamps) {
    free(lamps->at);
    free(lamps->facets.at);
    free(lamps->clusters);
    path_zone_set_free(&lamps->zones);
    *lamps = (PathLamps){0};
}

typedef struct {
    PathLamps *lamps;
    const PathMap *map;
    const PathZone *zone;
    const PathFinish *finishes;
} Search;

static CoreMaterialId cell_at(const Search *search, CoreCell cell) {
    return path_zone_cell(&search->map->store, search->zone, search->map->size, cell);
}

static bool add_pieces(const Search *search, PathLamp lamp, const CoreVariant *variant) {
    const CoreMaterialId own = lamp.material;
    PathLamps *lamps = search->lamps;
    const CoreGeometry *geometry = variant->geometry;
    for (const CorePiece *piece = geometry->pieces; piece < geometry->pieces + geometry->count;
         piece++) {
        lamp.material = piece->material ? piece->material : own;
        if (!(search->finishes[lamp.material].traits & PATH_GLOWS) ||
            !path_piece_is_boxy(variant, piece))
            continue;
        for (lamp.face = 0; lamp.face < CORE_FACES; lamp.face++) {
            lamp.facet = lamps->facets.count;
            if (!CORE_APPEND(lamps->facets, path_piece_facet(piece, lamp.face)) ||
                !CORE_APPEND(*lamps, lamp))
                return false;
        }
    }
    return true;
}

// A face on the zone's side is listed whatever lies beyond, which costs only some samples.
static bool add_cell(const Search *search, CoreCell cell, CoreMaterialId material) {
    const int detail = search->zone->detail;
    PathLamp lamp = {.material = material, .detail = (uint8_t)detail, .facet = -1};
    for (int axis = 0; axis < 3; axis++)
        lamp.low.at[axis] = search->zone->origin.at[axis] - search->map->anchor.at[axis] +
                            (cell.at[axis] << detail);
    const CorePalette *palette = search->map->source.palette;
    if (core_geometry_of(palette, material))
        return add_pieces(search, lamp, &palette->variants[material]);
    for (lamp.face = 0; lamp.face < CORE_FACES; lamp.face++) {
        CoreCell next = cell;
        next.at[lamp.face / 2] += lamp.face & 1 ? 1 : -1;
        const CoreMaterialId beside = cell_at(search, next);
        if (beside != material &&
            (search->finishes[beside].transparency > 0 || core_geometry_of(palette, beside)) &&
            !CORE_APPEND(*search->lamps, lamp))
            return false;
    }
    return true;
}

static bool add_brick(const Search *search, CoreCell corner) {
    const PathBrick *brick = &search->zone->bricks[path_brick_index(search->map->size, corner)];
    for (uint64_t rest = path_brick_filled(brick); rest; rest &= rest - 1) {
        const int bit = __builtin_ctzll(rest);
        const CoreMaterialId material = path_brick_material(&search->map->store, brick, bit);
        const CoreGeometry *geometry = core_geometry_of(search->map->source.palette, material);
        if (search->finishes[material].traits & PATH_GLOWS ||
            (geometry && geometry->has_own_materials)) {
            const CoreCell cell = core_cell_add(corner, core_cell(bit & 3, bit >> 2 & 3, bit >> 4));
            if (!add_cell(search, cell, material)) return false;
        } else if (brick->materials & PATH_IS_UNIFORM) {
            break;
        }
    }
    return true;
}

bool path_lamps_add_zone(PathLamps *lamps, const PathMap *map, const PathZone *zone,
                         const PathFinishes *finishes) {
    const Search search = {lamps, map, zone, finishes->finishes};
    const int before = lamps->count;
    CoreCell corner;
    for (corner.z = 0; corner.z < map->size.z; corner.z += 4)
        for (corner.y = 0; corner.y < map->size.y; corner.y += 4)
            for (corner.x = 0; corner.x < map->size.x && !lamps->is_full; corner.x += 4) {
                if (!add_brick(&search, corner)) return false;
                lamps->is_full = lamps->count > MOST_LAMPS;
            }
    if (lamps->is_full) lamps->count = before;
    return lamps->count == before ||
           path_zone_set_add(&lamps->zones, (PathZoneName){zone->origin, zone->detail});
}

// By face, and then along a Z-order curve, so that each aligned cube's faces lie together.
static int compare_lamps(const void *first, const void *second) {
    const PathLamp *a = first, *b = second;
    if (a->face != b->face) return a->face - b->face;
    if (core_cell_equal(a->low, b->low)) return a->facet - b->facet;
    int leading = 0;
    uint32_t most = 0;
    for (int axis = 0; axis < 3; axis++) {
        const uint32_t differing = (uint32_t)(a->low.at[axis] ^ b->low.at[axis]);
        if (most < differing && most < (most ^ differing)) most = differing, leading = axis;
    }
    return (a->low.at[leading] > b->low.at[leading]) - (a->low.at[leading] < b->low.at[leading]);
}

static bool share_cluster(const PathLamp *a, const PathLamp *b, int level) {
    return a->face == b->face &&
           core_cell_equal(core_cell_align(a->low, level), core_cell_align(b->low, level));
}

static int count_clusters(const PathLamps *lamps, int level) {
    int count = 1;
    for (int index = 1; index < lamps->count; index++)
        count += !share_cluster(&lamps->at[index - 1], &lamps->at[index], level);
    return count;
}

static double power_of(const PathLamps *lamps, int at, const PathFinishes *finishes) {
    const PathLamp *lamp = &lamps->at[at];
    const double area =
        lamp->facet < 0 ? ldexp(1, 2 * lamp->detail) : lamps->facets.at[lamp->facet].area;
    return finishes->finishes[lamp->material].brightness * area;
}

static void add_cluster(PathLamps *lamps, const PathFinishes *finishes, int first, int end) {
    PathClusters *clusters = lamps->clusters;
    const int index = path_cluster_slot(clusters->count++), face = lamps->at[first].face;
    CoreBox box = {0};
    double power = 0, sum = 0;
    bool may_lean = false;
    for (int at = first; at < end; at++) {
        box = core_box_join(box, core_box_cube(lamps->at[at].low, lamps->at[at].detail));
        const int facet = lamps->at[at].facet;
        may_lean |= facet >= 0 && fabsf(lamps->facets.at[facet].normal[face / 2]) < 0.999f;
        power += power_of(lamps, at, finishes);
    }
    for (int at = first; at < end; at++)
        lamps->at[at].share = (float)((sum += power_of(lamps, at, finishes)) / power);
    for (int axis = 0; axis < 3; axis++) {
        const float half = (float)(box.high.at[axis] - box.low.at[axis]) / 2;
        clusters->centre[axis][index] = (float)box.low.at[axis] + half;
        clusters->spread[index] += half * half;
    }
    clusters->normal[face / 2][index] = face & 1 ? 1 : -1;
    clusters->back[index] = (float)(face & 1 ? box.low.at[face / 2] : -box.high.at[face / 2]);
    if (may_lean) clusters->back[index] = -FLT_MAX;
    clusters->power[index] = (float)power;
    clusters->starts[clusters->count] = end;
}

bool path_lamps_cluster(PathLamps *lamps, const PathFinishes *finishes) {
    if (lamps->count == 0) return true;
    lamps->clusters = calloc(1, sizeof *lamps->clusters);
    if (!lamps->clusters) return false;
    qsort(lamps->at, (size_t)lamps->count, sizeof *lamps->at, compare_lamps);
    int level = LEAST_CLUSTER_LEVEL;
    while (count_clusters(lamps, level) > PATH_MOST_CLUSTERS) level++;
    for (int first = 0, end = 1; end <= lamps->count; end++)
        if (end == lamps->count || !share_cluster(&lamps->at[first], &lamps->at[end], level)) {
            add_cluster(lamps, finishes, first, end);
            first = end;
        }
    return true;
}
