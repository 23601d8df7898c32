#include "engine/hud/chart.h"

#include "ui/surface.h"

enum { SIDE = CORE_BLOCK_SIDE, COLUMNS = SIDE * SIDE, WALL_DARKNESS = 150 };

#define CLEAR_SHARE 0.8  // Of a clear cell's transparency, for the first that a column crosses.
#define DEEP_SHARE 0.85  // Of the light that each further one lets through.
#define LEAST_LIGHT 0.06 // With less, nothing below could be told.

typedef struct {
    double color[3]; // The sum of what it has met, each by the light that was left.
    double light;
    int32_t height; // Of the last that it met.
    bool is_wall;
} Column;

typedef struct {
    const CoreSource *source;
    void *reader;
    EngineChartSlice slice;
    CoreMaterialId last; // Whose colour this is.
    double color[3];
} Survey;

static const double *color_of(Survey *survey, CoreMaterialId id) {
    if (id == survey->last) return survey->color;
    const CorePalette *palette = survey->source->palette;
    const CoreTexture *texture = core_texture_of(&palette->textures, id);
    if (texture) core_texture_mean(&palette->textures, texture, 1 << CORE_TOP_FACE, survey->color);
    for (int i = 0; i < 3; i++)
        survey->color[i] = texture ? 255 * core_srgb_from_linear(survey->color[i])
                                   : core_palette_get(palette, id)->color >> (16 - 8 * i) & 0xff;
    survey->last = id;
    return survey->color;
}

static void meet(Survey *survey, Column *column, CoreMaterialId id, int32_t y) {
    const CoreMaterial *material = core_palette_get(survey->source->palette, id);
    if (material->shape.kind == CORE_SHAPE_CROSS || material->cloud) return;
    double through = column->light < 1 ? DEEP_SHARE : CLEAR_SHARE * material->transparency;
    if (material->transparency <= 0 || column->light * through < LEAST_LIGHT) through = 0;
    const double *color = color_of(survey, id);
    for (int i = 0; i < 3; i++) column->color[i] += color[i] * column->light * (1 - through);
    if (column->light == 1) column->height = y >> survey->slice.detail;
    column->is_wall |= survey->slice.is_cut && through == 0 &&
                       (int64_t)y + (1 << survey->slice.detail) >= survey->slice.top;
    column->light *= through;
}

// Gives how many columns go on down.
static int descend(Survey *survey, CoreCell origin, Column columns[COLUMNS]) {
    const EngineChartSlice slice = survey->slice;
    CoreBlock block;
    survey->source->type->block(survey->reader, origin, slice.detail, &block);
    int open = 0;
    for (int i = 0; i < COLUMNS; i++) {
        for (int layer = SIDE - 1; layer >= 0 && columns[i].light > 0; layer--) {
            const int32_t y = origin.y + (layer << slice.detail);
            const CoreMaterialId id = block.cells[core_block_index(i % SIDE, layer, i / SIDE)];
            if (id && y < slice.top && y >= (int64_t)slice.top - slice.depth)
                meet(survey, &columns[i], id, y);
        }
        open += columns[i].light > 0;
    }
    return open;
}

static uint32_t color_of_column(const Column *column) {
    if (column->light == 1) return 0;
    uint32_t color = 0xff;
    for (int i = 0; i < 3; i++)
        color = color << 8 | (uint32_t)fmin(column->color[i] / (1 - column->light) + 0.5, 255);
    return column->is_wall ? ui_blend_pixels(color, UI_SOLID_ALPHA, WALL_DARKNESS) | UI_SOLID_ALPHA
                           : color;
}

static void survey_tile(EngineChart *chart, Survey *survey, EngineChartTile tile) {
    const EngineChartSlice slice = survey->slice;
    const int level = CORE_BLOCK_LEVEL + slice.detail;
    const int64_t side = (int64_t)1 << level, x = tile.x * side, z = tile.z * side;
    const int64_t bottom = (int64_t)slice.top - slice.depth;
    Column columns[COLUMNS];
    for (int i = 0; i < COLUMNS; i++) columns[i] = (Column){.light = 1};
    for (int64_t y = ((int64_t)slice.top - 1) & -side; y + side > bottom; y -= side) {
        if (!core_is_in_world(core_vec3((double)x, (double)y, (double)z))) continue;
        const CoreCell origin = core_cell((int32_t)x, (int32_t)y, (int32_t)z);
        const CoreBound bound =
            survey->source->type->bound(survey->reader, origin, level, slice.detail);
        if (!core_box_is_empty(bound.box) && descend(survey, origin, columns) == 0) break;
    }
    for (int i = 0; i < COLUMNS; i++) {
        const int index = engine_chart_index((int64_t)tile.x * SIDE + i % SIDE,
                                             (int64_t)tile.z * SIDE + i / SIDE);
        chart->colors[index] = color_of_column(&columns[i]);
        chart->heights[index] = columns[i].height;
    }
    chart->surveys++;
}

// Lit from the north-west, so it changes the next row and column too.
static void shade_tile(EngineChart *chart, EngineChartTile tile) {
    const int64_t left = (int64_t)tile.x * SIDE, top = (int64_t)tile.z * SIDE;
    for (int64_t z = top; z <= top + SIDE; z++)
        for (int64_t x = left; x <= left + SIDE; x++) {
            const int here = engine_chart_index(x, z),
                      before[] = {engine_chart_index(x - 1, z), engine_chart_index(x, z - 1)};
            double rise = 0;
            for (int i = 0; i < 2; i++)
                if (chart->colors[before[i]])
                    rise += (double)chart->heights[here] - chart->heights[before[i]];
            const double strength = fabs(rise) / (fabs(rise) + 3) * (rise > 0 ? 56 : 130);
            const uint32_t color = chart->colors[here];
            chart->shaded[here] =
                color ? ui_blend_pixels(color, rise > 0 ? 0xfffbe8 : 0x081020, (uint32_t)strength) |
                            UI_SOLID_ALPHA
                      : 0;
        }
}

static EngineChartTile *slot_of(EngineChart *chart, int32_t x, int32_t z) {
    const int last = ENGINE_CHART_TILES - 1;
    return &chart->tiles[(x & last) + ENGINE_CHART_TILES * (z & last)];
}

static void blank(EngineChart *chart, EngineChartTile tile) {
    for (int row = 0; row < SIDE; row++) {
        const int first = engine_chart_index((int64_t)tile.x * SIDE, (int64_t)tile.z * SIDE + row);
        memset(&chart->colors[first], 0, SIDE * sizeof *chart->colors);
        memset(&chart->shaded[first], 0, SIDE * sizeof *chart->shaded);
    }
}

void engine_chart_forget(EngineChart *chart) {
    for (EngineChartTile *tile = chart->tiles; tile < chart->tiles + CORE_COUNT(chart->tiles);
         tile++) {
        if (tile->is_known) blank(chart, *tile);
        tile->is_known = false;
    }
}

static bool is_touched(const CoreBacklog *backlog, EngineChartTile tile, int detail) {
    const int level = CORE_BLOCK_LEVEL + detail;
    for (int i = 0; i < backlog->count; i++) {
        const CoreBox box = core_backlog_box(backlog, i);
        if (tile.x >= box.low.x >> level && tile.x <= (box.high.x - 1) >> level &&
            tile.z >= box.low.z >> level && tile.z <= (box.high.z - 1) >> level)
            return true;
    }
    return false;
}

// A stale tile is still shown until its turn comes.
static void follow_changes(EngineChart *chart, const CoreSource *source, EngineChartSlice slice) {
    if (chart->source != source->self || chart->slice.detail != slice.detail)
        engine_chart_forget(chart);
    const CoreBacklog backlog = core_catch_up(source->changes, &chart->changes_seen);
    const bool has_moved = slice.top != chart->slice.top || slice.depth != chart->slice.depth ||
                           slice.is_cut != chart->slice.is_cut;
    for (size_t i = 0; (has_moved || backlog.count) && i < CORE_COUNT(chart->tiles); i++)
        chart->tiles[i].is_stale |=
            has_moved || is_touched(&backlog, chart->tiles[i], slice.detail);
    chart->source = source->self;
    chart->slice = slice;
}

// NULL if all are up to date. It claims the slots of those that have come into reach.
static EngineChartTile *next_tile(EngineChart *chart, double x, double z, double reach) {
    EngineChartTile *nearest = NULL;
    double least = INFINITY;
    for (int32_t row = (int32_t)floor((z - reach) / SIDE); row <= (z + reach) / SIDE; row++)
        for (int32_t column = (int32_t)floor((x - reach) / SIDE); column <= (x + reach) / SIDE;
             column++) {
            EngineChartTile *tile = slot_of(chart, column, row);
            const double across = fmax(fabs((column + 0.5) * SIDE - x) - SIDE / 2.0, 0),
                         along = fmax(fabs((row + 0.5) * SIDE - z) - SIDE / 2.0, 0),
                         squared = across * across + along * along;
            if (squared > reach * reach) continue;
            if (!tile->is_known || tile->x != column || tile->z != row) {
                *tile = (EngineChartTile){column, row, true, true};
                blank(chart, *tile);
            }
            if (tile->is_stale && squared < least) nearest = tile, least = squared;
        }
    return nearest;
}

void engine_chart_update(EngineChart *chart, const CoreSource *source, EngineChartSlice slice,
                         CoreVec3 centre, double reach, int most_tiles) {
    follow_changes(chart, source, slice);
    Survey survey = {source, .slice = slice};
    const double texel = 1 << slice.detail;
    for (int i = 0; i < most_tiles; i++) {
        EngineChartTile *tile =
            next_tile(chart, centre.x / texel, centre.z / texel, fmin(reach, ENGINE_CHART_REACH));
        if (tile && !survey.reader) survey.reader = source->type->open_reader(source->self);
        if (!tile || !survey.reader) break;
        survey_tile(chart, &survey, *tile);
        shade_tile(chart, *tile);
        tile->is_stale = false;
    }
    if (survey.reader) source->type->close_reader(survey.reader);
}
