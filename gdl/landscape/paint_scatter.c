// Copies things from their stamps to a canvas.
#include "gdl/landscape/canvas.h"
#include "gdl/landscape/scatter.h"
#include "gdl/landscape/shapes.h"

typedef struct {
    GdlCanvas *canvas;
    const GdlCellSet *cells;
} Painter;

typedef struct {
    const GdlCanvas *canvas;
    GdlCrowns *crowns;
} CrownSearch;

// The indices of the canvas's samples that lie in a box.
static CoreBox samples_in(const GdlCanvas *canvas, CoreBox box) {
    CoreBox indices;
    int64_t spare = (1 << canvas->detail) - 1;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        int32_t first = canvas->box.low.at[axis], end = canvas->box.high.at[axis];
        int32_t low = core_clamp(box.low.at[axis], first, end) - first;
        int32_t high = core_clamp(box.high.at[axis], first, end) - first;
        indices.low.at[axis] = (int32_t)((low + spare) >> canvas->detail);
        indices.high.at[axis] = (int32_t)((high + spare) >> canvas->detail);
    }
    return indices;
}

static void keep_site(void *context, GdlSite site) {
    GdlKeptSites *kept = context;
    if (kept->count < GDL_KEPT_SITES) kept->sites[kept->count] = site;
    kept->count++;
}

// The sites over the canvas are kept for the blocks above and below it, and for its crowns.
static void visit_sites(const GdlCanvas *canvas, const GdlScatter *scatter, GdlSiteVisitor *visit,
                        void *context) {
    GdlReader *reader = canvas->reader;
    uint64_t hash = gdl_footprint_hash(reader->footprint) + scatter->salt;
    GdlKeptSites *kept = &reader->kept_sites[hash % GDL_KEPT_SITE_LISTS];
    if (kept->scatter != scatter || !gdl_footprint_equal(kept->footprint, reader->footprint)) {
        kept->scatter = scatter;
        kept->footprint = reader->footprint;
        kept->count = 0;
        gdl_scatter_visit(reader, scatter, canvas->box, canvas->detail, keep_site, kept);
    }
    if (kept->count > GDL_KEPT_SITES)
        gdl_scatter_visit(reader, scatter, canvas->box, canvas->detail, visit, context);
    else
        for (int i = 0; i < kept->count; i++) visit(context, kept->sites[i]);
}

// Air is painted too, over air, because a branch on it would be a guess.
static void paint_column(GdlCanvas *canvas, GdlSite site, int column, unsigned heights) {
    CoreCell floor = gdl_canvas_sample(canvas, column, 0);
    GdlSiteColumn own = gdl_site_column(site, floor.x, floor.z);
    int32_t rise = canvas->rise, first = floor.y - gdl_site_box(site).low.y;
    unsigned solid = 0;
    for (; heights; heights &= heights - 1) {
        int y = __builtin_ctz(heights);
        CoreMaterialId material = own.lowest[(first + (y << rise)) * own.stride];
        canvas->block->cells[column + GDL_COLUMNS * y] = material;
        solid |= (unsigned)(material != CORE_AIR) << y;
    }
    canvas->solid.columns[column] |= (uint16_t)solid;
}

static void paint_site(void *context, GdlSite site) {
    const Painter *painter = context;
    GdlCanvas *canvas = painter->canvas;
    CoreBox samples = samples_in(canvas, gdl_site_box(site));
    unsigned heights = (1U << samples.high.y) - (1U << samples.low.y);
    for (int z = samples.low.z; heights && z < samples.high.z; z++)
        for (int x = samples.low.x; x < samples.high.x; x++) {
            int column = core_block_index(x, 0, z);
            unsigned open =
                painter->cells->columns[column] & ~(unsigned)canvas->solid.columns[column];
            if (open & heights) paint_column(canvas, site, column, open & heights);
        }
}

void gdl_paint_scatter(GdlCanvas *canvas, const GdlScatter *scatter, const GdlCellSet *cells) {
    if (canvas->is_probe) {
        if (!canvas->crowns || canvas->crowns->scatter != scatter) return;
        for (int column = 0; column < GDL_COLUMNS; column++)
            if (cells->columns[column] & 1)
                gdl_canvas_put(canvas, column, 0, canvas->crowns->materials[column]);
    } else if (!gdl_scatter_is_outgrown(scatter, canvas->detail) &&
               gdl_scatter_may_reach(canvas->reader, scatter, canvas->cube)) {
        Painter painter = {canvas, cells};
        visit_sites(canvas, scatter, paint_site, &painter);
    }
}

static void raise_crowns(void *context, GdlSite site) {
    const CrownSearch *search = context;
    GdlCrowns *crowns = search->crowns;
    CoreBox box = gdl_site_box(site), samples = samples_in(search->canvas, box);
    for (int z = samples.low.z; z < samples.high.z; z++)
        for (int x = samples.low.x; x < samples.high.x; x++) {
            int column = core_block_index(x, 0, z);
            CoreCell cell = gdl_canvas_sample(search->canvas, column, 0);
            int32_t lowest = crowns->materials[column] ? crowns->y[column] + 1 : box.low.y;
            GdlSiteColumn own = gdl_site_column(site, cell.x, cell.z);
            for (cell.y = box.high.y - 1; cell.y >= core_max(lowest, box.low.y); cell.y--) {
                CoreMaterialId material = own.lowest[(cell.y - box.low.y) * own.stride];
                if (material == CORE_AIR) continue;
                crowns->materials[column] = material;
                crowns->y[column] = cell.y;
                break;
            }
        }
}

bool gdl_find_crowns(const GdlCanvas *canvas, const GdlScatter *scatter, GdlCrowns *crowns) {
    // A crown in the cells just above may colour the ground in these.
    CoreBox near = canvas->cube;
    near.high.y += 2 << canvas->detail;
    if (core_box_is_empty(gdl_scatter_reach(canvas->reader, scatter, near))) return false;
    *crowns = (GdlCrowns){.scatter = scatter};
    CrownSearch search = {canvas, crowns};
    visit_sites(canvas, scatter, raise_crowns, &search);
    return true;
}
