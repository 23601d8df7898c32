// Where a scatter's things stand. Where they overlap, the site in the square of least z wins, and
// then that of least x.
#ifndef GDL_LANDSCAPE_SCATTER_H
#define GDL_LANDSCAPE_SCATTER_H
#include "gdl/landscape/reader.h"

// Numbers of squares along one axis. Both ends are included.
typedef struct {
    int64_t first, last;
} GdlSquares;

// Those whose things could reach the cells from `first` to `last`.
GdlSquares gdl_scatter_squares(const GdlScatter *scatter, int axis, int32_t first, int32_t last);
// False if chance leaves the square empty. Tests no condition, and leaves the site's y at 0.
bool gdl_scatter_site(const GdlScatter *scatter, int64_t x, int64_t z, GdlSite *site);

// Could a thing anywhere reach the heights of the box?
bool gdl_scatter_is_level_with(const GdlScatter *scatter, CoreBox box);
// The part of `box` that things could reach, judging by the spans of the maps alone.
CoreBox gdl_scatter_reach(GdlReader *reader, const GdlScatter *scatter, CoreBox box);

// Visits, in winning order, the things over any column of the box that lies a multiple of 2^detail
// from its low corner. At a coarse detail, the box must be no wider than a block.
typedef void GdlSiteVisitor(void *context, GdlSite site);
void gdl_scatter_visit(GdlReader *reader, const GdlScatter *scatter, CoreBox box, int detail,
                       GdlSiteVisitor *visit, void *context);

// stamps.c: makes every thing's stamp, and completes the scatters.
bool gdl_bake_things(GdlLandscape *landscape, GdlReader *reader, GdlPlace *place, CoreError *error);

static inline CoreCell gdl_turn_cell(CoreCell cell, int turn) {
    if (turn & 2) cell = core_cell(-cell.x, cell.y, -cell.z);
    return turn & 1 ? core_cell(cell.z, cell.y, -cell.x) : cell;
}

static inline CoreBox gdl_site_box(GdlSite site) {
    return core_box_move(site.thing->boxes[site.turn], site.cell);
}

static inline bool gdl_site_covers(GdlSite site, int32_t x, int32_t z) {
    CoreBox box = gdl_site_box(site);
    return core_box_contains(box, core_cell(x, box.low.y, z));
}

// The thing's material at a cell of the world.
static inline CoreMaterialId gdl_site_at(GdlSite site, CoreCell cell) {
    if (!core_box_contains(gdl_site_box(site), cell)) return CORE_AIR;
    CoreCell own = core_cell_subtract(cell, site.cell);
    const CoreGrid *stamp = &site.thing->stamp;
    return site.thing->turned[site.turn][core_grid_index(stamp, gdl_turn_cell(own, site.turn))];
}

// The cells of a thing over one column of the world, which it must cover.
typedef struct {
    const CoreMaterialId *lowest; // At the bottom of its box.
    ptrdiff_t stride;
} GdlSiteColumn;

static inline GdlSiteColumn gdl_site_column(GdlSite site, int32_t x, int32_t z) {
    const CoreGrid *stamp = &site.thing->stamp;
    CoreCell own = gdl_turn_cell(
        core_cell(x - site.cell.x, site.thing->boxes[site.turn].low.y, z - site.cell.z), site.turn);
    size_t lowest = core_grid_index(stamp, own);
    own.y++;
    return (GdlSiteColumn){&site.thing->turned[site.turn][lowest],
                           (ptrdiff_t)(core_grid_index(stamp, own) - lowest)};
}

// Coarse cells as tall as the things would be spikes, so the ground takes their colour instead.
static inline bool gdl_scatter_is_outgrown(const GdlScatter *scatter, int detail) {
    return detail > 0 && 1 << detail >= scatter->reach.high.y - scatter->reach.low.y &&
           1 << detail >= scatter->reach.high.y;
}
#endif
