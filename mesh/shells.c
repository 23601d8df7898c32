#include "mesh/shells.h"

#include "core/base/list.h"
#include "mesh/polygon.h"

#include <stdlib.h>

enum { MOST_KEPT = 1 << 15 }; // Of panels, or of entries. Past that, the cache starts afresh.

// The pieces of one cell.
typedef struct {
    CoreMaterialId id;
    CoreCell cell;
    const CorePiece *pieces;
    int count;
} Body;

// One face of a piece, while what hides it is cut away.
typedef struct {
    MeshShells *shells;
    const CorePalette *palette;
    Body own, beside;
    int piece;
    CorePlane plane;
    MeshPanel panel; // But for its corners.
    bool is_whole;
} Cutter;

static Body body_of(const CorePalette *palette, CoreMaterialId id, CoreCell cell) {
    static const CorePiece cube = {.high = {1, 1, 1}};
    const CoreGeometry *geometry = core_geometry_of(palette, id);
    return geometry ? (Body){id, cell, geometry->pieces, geometry->count}
                    : (Body){id, cell, &cube, id != CORE_AIR};
}

static bool is_cut_out(const CorePalette *palette, const Body *body, const CorePiece *piece) {
    return !piece->material && palette->variants[body->id].is_cut_out;
}

static bool hides(const Cutter *cutter, const Body *body, const CorePiece *piece) {
    const CorePalette *palette = cutter->palette;
    const CoreMaterialId material = piece->material ? piece->material : body->id;
    if (piece->is_sheet || is_cut_out(palette, body, piece)) return false;
    return palette->materials[material].transparency == 0 ||
           core_material_base(palette, material) ==
               core_material_base(palette, cutter->panel.material);
}

// A quick test, which spares most pairs of a model's boxes the rest.
static bool touch(const CorePiece *own, const CorePiece *other, CoreCell cell) {
    for (int axis = 0; axis < 3; axis++)
        if (other->low[axis] + (float)cell.at[axis] > own->high[axis] ||
            other->high[axis] + (float)cell.at[axis] < own->low[axis])
            return false;
    return true;
}

static bool face_alike(const CorePlane *a, const CorePlane *b) {
    float sum = 0;
    for (int axis = 0; axis < 3; axis++) sum += a->normal[axis] * b->normal[axis];
    return sum > 0;
}

// Where overlapping pieces share a face, the earlier one keeps it.
static bool buries(const Cutter *cutter, const MeshSolid *solid, int piece, MeshPolygon polygon) {
    for (int i = 0; i < solid->plane_count && polygon.count; i++) {
        const CorePlane *plane = &solid->planes[i];
        if (piece > cutter->piece && mesh_polygon_lies_in(&polygon, plane) &&
            face_alike(plane, &cutter->plane))
            return false;
        mesh_polygon_split(&polygon, plane);
    }
    return polygon.count > 0;
}

// As a fan.
static bool add_panels(Cutter *cutter, const MeshPolygon *polygon) {
    for (int first = 1; first + 1 < polygon->count; first += 2) {
        MeshPanel panel = cutter->panel;
        panel.corner_count = first + 2 < polygon->count ? 4 : 3;
        for (int i = 0; i < 4; i++) {
            const int corner = i ? core_min(first + i - 1, polygon->count - 1) : 0;
            for (int axis = 0; axis < 3; axis++)
                panel.corners[i][axis] = (int16_t)polygon->corners[corner].at[axis];
        }
        if (!CORE_APPEND(cutter->shells->panels, panel)) return false;
    }
    return true;
}

// Pieces count from `next`: the cell's own, and then its neighbour's.
static bool add_unhidden(Cutter *cutter, MeshPolygon polygon, int next) {
    for (; next < cutter->own.count + cutter->beside.count; next++) {
        const bool is_own = next < cutter->own.count;
        const Body *body = is_own ? &cutter->own : &cutter->beside;
        const CorePiece *piece = &body->pieces[is_own ? next : next - cutter->own.count];
        if (next == cutter->piece ||
            !touch(&cutter->own.pieces[cutter->piece], piece, body->cell) ||
            !hides(cutter, body, piece))
            continue;
        const MeshSolid solid = mesh_solid_of(piece, body->cell);
        if (!buries(cutter, &solid, next, polygon)) continue;
        cutter->is_whole = false;
        for (int i = 0; i < solid.plane_count; i++) {
            const MeshPolygon outside = mesh_polygon_split(&polygon, &solid.planes[i]);
            if (outside.count && !add_unhidden(cutter, outside, next + 1)) return false;
        }
        return true;
    }
    return add_panels(cutter, &polygon);
}

static int part_of_plane(const CorePiece *piece, int plane) {
    if (plane >= CORE_FACES) return MESH_WITHIN;
    const bool is_outermost = plane & 1 ? piece->high[plane / 2] == 1 : piece->low[plane / 2] == 0;
    return is_outermost ? plane : MESH_WITHIN;
}

static bool add_piece(Cutter *cutter, int part) {
    const CorePalette *palette = cutter->palette;
    const CorePiece *piece = &cutter->own.pieces[cutter->piece];
    const MeshSolid solid = mesh_solid_of(piece, cutter->own.cell);
    for (int plane = piece->is_sheet ? CORE_FACES : 0; plane < solid.plane_count; plane++) {
        if (part_of_plane(piece, plane) != part) continue;
        cutter->plane = solid.planes[plane];
        cutter->panel = (MeshPanel){.material = piece->material ? piece->material : cutter->own.id,
                                    .face = (uint8_t)core_plane_face(&cutter->plane),
                                    .part = (uint8_t)part,
                                    .is_sheet = piece->is_sheet,
                                    .is_cut_out = is_cut_out(palette, &cutter->own, piece)};
        if (!add_unhidden(cutter, mesh_solid_face(&solid, plane), 0)) return false;
    }
    return true;
}

// Fills in all but the entry's key.
static bool cut_part(MeshShells *shells, const CorePalette *palette, CoreMaterialId id, int part,
                     CoreMaterialId beside, MeshShellEntry *entry) {
    CoreCell here = core_cell(0, 0, 0), across = here;
    if (part != MESH_WITHIN) across.at[part / 2] = part & 1 ? 1 : -1;
    Cutter cutter = {shells, palette, body_of(palette, id, here), body_of(palette, beside, across),
                     .is_whole = true};
    entry->first = shells->panels.count;
    for (; cutter.piece < cutter.own.count; cutter.piece++)
        if (!add_piece(&cutter, part)) return false;
    entry->count = shells->panels.count - entry->first;
    entry->is_whole = cutter.is_whole;
    return true;
}

static MeshShellPart part_of_entry(const MeshShells *shells, const MeshShellEntry *entry) {
    return (MeshShellPart){entry->count ? shells->panels.at + entry->first : NULL, entry->count,
                           entry->is_whole};
}

bool mesh_shell_part(MeshShells *shells, const CorePalette *palette, CoreMaterialId id, int part,
                     CoreMaterialId beside, MeshShellPart *found) {
    MeshShellEntry entry = {.key = (uint64_t)part << 32 | (uint64_t)beside << 16 | id};
    const uint64_t hash = core_mix64(entry.key);
    CORE_EACH_CANDIDATE (known, &shells->index, hash) {
        if (shells->entries.at[known].key != entry.key) continue;
        *found = part_of_entry(shells, &shells->entries.at[known]);
        return true;
    }
    if (core_max(shells->panels.count, shells->entries.count) >= MOST_KEPT) {
        shells->panels.count = shells->entries.count = 0;
        core_index_clear(&shells->index);
    }
    if (!cut_part(shells, palette, id, part, beside, &entry) ||
        !CORE_APPEND(shells->entries, entry))
        return false;
    *found = part_of_entry(shells, &entry);
    return core_index_add(&shells->index, hash, shells->entries.count - 1);
}

void mesh_shells_free(MeshShells *shells) {
    free(shells->panels.at);
    free(shells->entries.at);
    core_index_free(&shells->index);
    *shells = (MeshShells){0};
}
