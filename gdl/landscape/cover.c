// A coarse cell that is sampled at its centre misses what is thin: shallow water, a canopy, a band
// of sand. This probes each column at full detail where such things lie, and paints what it finds.
// A cell turns solid only if it holds a solid cell of full detail, so bounds need not know of it.
#include "gdl/landscape/canvas.h"
#include "gdl/landscape/scatter.h"

enum { TOP = CORE_BLOCK_SIDE - 1 };

// The height in the block of the cell that holds y. Not far outside the block, however far y is.
static int cell_holding(const GdlCanvas *canvas, int32_t y) {
    int32_t spare = 4 << canvas->detail, low = canvas->cube.low.y;
    return (core_clamp(y, low - spare, canvas->cube.high.y + spare) - low) >> canvas->detail;
}

// The highest cell whose sample is not above y: the top of ground that ends there.
static int cell_sampled_by(const GdlCanvas *canvas, int32_t y) {
    return cell_holding(canvas, y - (1 << canvas->detail) / 2);
}

static bool in_block(int y) { return y >= 0 && y <= TOP; }

// Recolours the highest ground from `high` down to `low`.
static void recolour(GdlCanvas *canvas, int column, int low, int high, CoreMaterialId material) {
    for (int y = core_min(high, TOP); y >= core_max(low, 0); y--)
        if (gdl_is_ground(canvas->reader->landscape, gdl_canvas_get(canvas, column, y))) {
            gdl_canvas_put(canvas, column, y, material);
            return;
        }
}

// Shows the highest of the layers that lie on the surface, or else the surface's own top cell.
static void paint_layers(GdlCanvas *canvas, const GdlLayers *layers) {
    const GdlLandscape *landscape = canvas->reader->landscape;
    GdlCanvas probe;
    gdl_start_probe(canvas, 0, &probe);
    int32_t cover = gdl_ceiling(layers->cover);
    while ((TOP - 1) << probe.rise < cover) probe.rise++;
    int last = ((cover + (1 << probe.rise) - 1) >> probe.rise) + 1; // Above every layer.
    bool is_outgrown = 1 << canvas->detail >= layers->cover;

    const double *heights = gdl_values(canvas->reader, layers->field, NULL);
    GdlCellSet cells;
    for (int column = 0; column < GDL_COLUMNS; column++) {
        int32_t top = gdl_ceiling(heights[column] + layers->surface) - 1;
        bool is_near =
            cell_sampled_by(canvas, top) <= TOP && cell_holding(canvas, top + cover) >= 0;
        probe.floors[column] = top;
        cells.columns[column] = (uint16_t)(is_near ? (2 << last) - 1 : 0);
    }
    gdl_run_probe(&probe, &cells);

    for (int column = 0; column < GDL_COLUMNS; column++) {
        int y = last;
        while (y >= 0 && !gdl_is_ground(landscape, gdl_canvas_get(&probe, column, y))) y--;
        if (y < 0 || y == last) continue; // The surface is not here, or something else hides it.
        CoreMaterialId material = gdl_canvas_get(&probe, column, y);
        int surface = cell_sampled_by(canvas, probe.floors[column]);
        int holder = cell_holding(canvas, gdl_canvas_sample(&probe, column, y).y);
        if (y == 0 || is_outgrown)
            recolour(canvas, column, surface, surface, material);
        else if (in_block(holder))
            gdl_canvas_put(canvas, column, holder, material);
    }
}

static void paint_crowns(GdlCanvas *canvas, const GdlScatter *scatter) {
    GdlCrowns crowns;
    if (!gdl_find_crowns(canvas, scatter, &crowns)) return;
    // The probe tells whether the rest of the landscape lets each crown be seen.
    GdlCanvas probe;
    gdl_start_probe(canvas, 0, &probe);
    probe.crowns = &crowns;
    GdlCellSet cells;
    for (int column = 0; column < GDL_COLUMNS; column++) {
        probe.floors[column] = crowns.y[column];
        cells.columns[column] = crowns.materials[column] != CORE_AIR;
    }
    gdl_run_probe(&probe, &cells);

    bool is_outgrown = gdl_scatter_is_outgrown(scatter, canvas->detail);
    for (int column = 0; column < GDL_COLUMNS; column++) {
        CoreMaterialId material = crowns.materials[column];
        if (material == CORE_AIR || gdl_canvas_get(&probe, column, 0) != material) continue;
        int holder = cell_holding(canvas, crowns.y[column]);
        if (is_outgrown)
            recolour(canvas, column, holder - 2, holder, material);
        else if (in_block(holder))
            gdl_canvas_put(canvas, column, holder, material);
    }
}

// Drops the columns that have anything in the given samples from `floor` up.
static void drop_roofed(const GdlCanvas *canvas, int32_t floor, int rise, GdlCellSet *columns) {
    GdlCanvas probe;
    gdl_start_probe(canvas, floor, &probe);
    probe.rise = rise;
    gdl_run_probe(&probe, columns);
    for (int column = 0; column < GDL_COLUMNS; column++)
        if (probe.solid.columns[column]) columns->columns[column] = 0;
}

// Keeps a level surface, such as a sea's, over ground that rounds up to the same coarse cell.
static void paint_plane(GdlCanvas *canvas, int32_t level) {
    const GdlLandscape *landscape = canvas->reader->landscape;
    int y = cell_sampled_by(canvas, level - 1);
    if (!in_block(y)) return;
    GdlCellSet columns;
    for (int column = 0; column < GDL_COLUMNS; column++)
        columns.columns[column] = gdl_is_ground(landscape, gdl_canvas_get(canvas, column, y)) &&
                                  (y == TOP || !gdl_canvas_is_solid(canvas, column, y + 1));
    GdlCanvas probe;
    gdl_start_probe(canvas, level - 1, &probe);
    gdl_run_probe(&probe, &columns);
    CoreMaterialId found[GDL_COLUMNS];
    for (int column = 0; column < GDL_COLUMNS; column++) {
        found[column] = gdl_canvas_get(&probe, column, 0);
        bool differs = found[column] && found[column] != gdl_canvas_get(canvas, column, y);
        columns.columns[column] = differs ? 1 : 0;
    }
    // The level must be open to the sky, and not lie in the ground or in a flooded cave.
    drop_roofed(canvas, level, 0, &columns);
    for (int column = 0; column < GDL_COLUMNS; column++) columns.columns[column] *= UINT16_MAX;
    for (int rise = 0; rise <= (canvas->detail > CORE_BLOCK_LEVEL ? 3 : 0); rise += 3)
        drop_roofed(canvas, level, rise, &columns);

    for (int column = 0; column < GDL_COLUMNS; column++) {
        if (!columns.columns[column]) continue;
        if (!gdl_is_ground(landscape, found[column])) // The sea bed keeps its colour.
            recolour(canvas, column, y - 1, y - 1, gdl_canvas_get(canvas, column, y));
        gdl_canvas_put(canvas, column, y, found[column]);
    }
}

void gdl_paint_cover(GdlCanvas *canvas) {
    const GdlLandscape *landscape = canvas->reader->landscape;
    for (int i = 0; i < landscape->covered_layers.count; i++)
        paint_layers(canvas, landscape->covered_layers.items[i]);
    for (int i = 0; i < landscape->plane_count; i++) paint_plane(canvas, landscape->planes[i]);
    for (int i = 0; i < landscape->visible_scatters.count; i++)
        paint_crowns(canvas, landscape->visible_scatters.items[i]);
}
