// Finds which threshold of each field is a surface, by looking down on the landscape at sample
// columns. How the layers were nested, or what their materials are called, does not matter.
#include "gdl/landscape/layers.h"

enum {
    SAMPLES = 128,
    SEA_SAMPLES = 8,
    // These keep compiling quick. Past them, layers are sampled like anything else.
    MAX_THRESHOLDS = 32,
    MAX_FAMILIES = 32,
    MAX_WORK = 1 << 22, // Fields and steps evaluated for one family, at worst.
    MAX_COVER = 256,    // What floats higher above a surface does not belong to it.
};

typedef struct {
    GdlLayers layers;
    double thresholds[MAX_THRESHOLDS]; // From the highest down.
    int count;
} Family;

static bool is_layered(const GdlLandStep *step) {
    return step->is_used && !step->is_air &&
           (step->kind == GDL_STEP_HEIGHT ||
            (step->kind == GDL_STEP_VOLUME && step->field->rise != 0));
}

static void add_threshold(Family *family, double threshold) {
    double down = family->layers.down;
    if (!(fabs(threshold / down) < 2.0 * GDL_FAR)) return;
    int at = 0;
    while (at < family->count && (threshold - family->thresholds[at]) * down > 0) at++;
    if (at == MAX_THRESHOLDS || (at < family->count && family->thresholds[at] == threshold)) return;
    family->count = core_min(family->count + 1, MAX_THRESHOLDS);
    for (int i = family->count - 1; i > at; i--) family->thresholds[i] = family->thresholds[i - 1];
    family->thresholds[at] = threshold;
}

static Family gather_family(const GdlLandscape *landscape, const GdlField *field) {
    bool is_volume = field->rise != 0;
    Family family = {
        .layers = {.field = field, .is_volume = is_volume, .down = is_volume ? -field->rise : -1}};
    for (int i = 0; i < landscape->steps.count; i++) {
        const GdlLandStep *step = landscape->steps.items[i];
        if (step->field != field || !is_layered(step)) continue;
        if (!is_volume) add_threshold(&family, step->offset);
        for (int range = 0; is_volume && range < step->branch_count - 1; range++) {
            add_threshold(&family, step->ranges[range].low);
            add_threshold(&family, step->ranges[range].high);
        }
    }
    return family;
}

// Half of the columns lie near the middle of the land, and the rest further and further out.
static CoreCell sample_column(CoreBox extent, int index) {
    CoreCell cell = {0};
    double reach = ldexp(256, index % 2 ? 0 : index / 2 % 16);
    for (int axis = 0; axis < 3; axis += 2) {
        double low = extent.low.at[axis], high = extent.high.at[axis] - 1.0;
        double unit = (double)(core_mix64((uint64_t)(3 * index + axis) + 1) >> 11) * 0x1p-52 - 1;
        cell.at[axis] =
            gdl_ceiling((low + high) / 2 + unit * core_min_real(reach, (high - low) / 2));
    }
    return cell;
}

// The first cell of the column above a threshold. A cell right on it counts as `tie_is_under` says.
static int32_t find_crossing(GdlReader *reader, const GdlLayers *layers, double threshold,
                             CoreCell column, bool tie_is_under) {
    CoreVec3 point = core_cell_corner(column);
    if (!layers->is_volume)
        return gdl_ceiling(gdl_field_at(reader, layers->field, point) + threshold);
    double under = -GDL_FAR, above = GDL_FAR;
    while (above - under > 1) {
        point.y = floor((under + above) / 2);
        double depth = (gdl_field_at(reader, layers->field, point) - threshold) * layers->down;
        if (depth > 0 || (depth == 0 && tie_is_under))
            under = point.y;
        else
            above = point.y;
    }
    return (int32_t)above;
}

static bool is_ground_at(GdlReader *reader, CoreCell column, int32_t y) {
    const GdlLandscape *landscape = reader->landscape;
    CoreCell cell = core_cell(column.x, y, column.z);
    return gdl_is_ground(landscape, gdl_step_at(reader, landscape->root, cell));
}

// The threshold at which a view from above meets the ground, or -1 if it meets it elsewhere.
static int find_exposed(GdlReader *reader, const Family *family, CoreCell column) {
    for (int i = 0; i < family->count; i++)
        for (int tie = 0; tie <= family->layers.is_volume; tie++) {
            int32_t y = find_crossing(reader, &family->layers, family->thresholds[i], column, !tie);
            if (y < CORE_WORLD_MIN || y > CORE_WORLD_MAX) continue;
            if (is_ground_at(reader, column, y - 1))
                return is_ground_at(reader, column, y) ? -1 : i;
        }
    return -1;
}

// The surface is the lowest threshold that is often exposed: the forest floor, not the canopy.
static bool find_surface(GdlReader *reader, Family *family) {
    const GdlLandscape *landscape = reader->landscape;
    // Each point that the reader evaluates takes a turn.
    uint64_t last_turn =
        reader->last_turn + MAX_WORK / (uint64_t)(landscape->fields.count + landscape->root->size);
    int votes[MAX_THRESHOLDS] = {0}, total = 0, sample = 0;
    for (; sample < SAMPLES && reader->last_turn < last_turn; sample++) {
        int exposed = find_exposed(reader, family, sample_column(landscape->extent, sample));
        if (exposed < 0) continue;
        votes[exposed]++;
        total++;
    }
    if (total * 32 < sample) return false;
    int lowest = family->count - 1;
    for (int seen = votes[lowest]; seen * 8 < total; seen += votes[lowest]) lowest--;
    GdlLayers *layers = &family->layers;
    layers->surface = family->thresholds[lowest];
    for (int i = lowest - 1; i >= 0 && !layers->is_volume; i--)
        if (family->thresholds[i] - layers->surface <= MAX_COVER)
            layers->cover = family->thresholds[i] - layers->surface;
    return true;
}

static bool has_term(const GdlField *sum, const GdlField *field, double weight) {
    for (int i = 0; i < sum->term_count; i++)
        if (sum->terms[i].field == field && sum->terms[i].weight == weight) return true;
    return false;
}

// Is the field the surface's plus something?
static bool adds_to(const GdlField *field, const GdlField *surface) {
    return has_term(field, surface, 1) ||
           (surface->term_count == 1 &&
            has_term(field, surface->terms[0].field, surface->terms[0].weight));
}

// A sea over a level bed is a plane like the bed's own layers, but must not sink into it.
static bool is_sea(GdlReader *reader, const GdlLandStep *step, const GdlLayers *layers) {
    const GdlLandscape *landscape = reader->landscape;
    if (step->field != layers->field || step->field->kind != GDL_FIELD_ZERO ||
        step->offset <= layers->surface)
        return false;
    for (int sample = 0; sample < SEA_SAMPLES; sample++) {
        CoreCell top = sample_column(landscape->extent, sample);
        top.y = core_clamp(gdl_ceiling(step->offset) - 1, CORE_WORLD_MIN, CORE_WORLD_MAX);
        CoreMaterialId material = gdl_step_at(reader, step, top);
        if (material != CORE_AIR && !gdl_is_ground(landscape, material)) return true;
    }
    return false;
}

// Gives the layers to their steps, and notes whether coarse blocks must probe their surface.
static bool adopt(GdlLandscape *landscape, GdlReader *reader, GdlLayers found) {
    GdlLayers *layers = gdl_landscape_allocate(landscape, 1, sizeof *layers);
    if (!layers) return false;
    *layers = found;
    bool needs_probe = layers->cover > 0;
    for (int i = 0; i < landscape->steps.count; i++) {
        GdlLandStep *step = landscape->steps.items[i];
        if (!is_layered(step) || is_sea(reader, step, layers)) continue;
        if (step->field == layers->field ||
            (!step->layers && !layers->is_volume && step->kind == GDL_STEP_HEIGHT &&
             adds_to(step->field, layers->field)))
            step->layers = layers;
        // A snow line, say, which coarse samples would round.
        needs_probe |= step->field != layers->field && !step->branches[0]->is_air &&
                       !step->branches[1]->is_air;
    }
    return layers->is_volume || !needs_probe || gdl_list_add(&landscape->covered_layers, layers);
}

// Is the volume field, noise aside, a multiple of the depth under the height field?
static bool is_depth_under(const GdlField *volume, const GdlField *height) {
    for (int i = 0; i < volume->term_count; i++) {
        GdlTerm term = volume->terms[i];
        if (term.field->kind != GDL_FIELD_COLUMN) continue;
        const GdlField *column = term.field->terms[0].field;
        if (column == height
                ? term.weight == -volume->rise
                : height->term_count == 1 && has_term(height, column, term.weight / -volume->rise))
            return true;
    }
    return false;
}

// A volume map's surface is near its height map, whose offsets are therefore its layers too.
static bool lend_surface(GdlLandscape *landscape, const GdlLayers *volume) {
    for (int i = 0; i < landscape->steps.count; i++) {
        GdlLandStep *step = landscape->steps.items[i];
        if (!is_layered(step) || step->kind != GDL_STEP_HEIGHT || step->layers ||
            !is_depth_under(volume->field, step->field))
            continue;
        GdlLayers *layers = gdl_landscape_allocate(landscape, 1, sizeof *layers);
        if (!layers) return false;
        *layers = (GdlLayers){.field = step->field,
                              .surface = -volume->surface / volume->down,
                              .down = -1,
                              .cover = INFINITY};
        step->layers = layers;
    }
    return true;
}

// Could the level top of what is below this step's plane be open to the air?
static bool is_open_plane(const GdlLandStep *step) {
    return is_layered(step) && step->field->kind == GDL_FIELD_ZERO && !step->layers &&
           step->branches[1]->may_be_air && !step->branches[0]->is_air;
}

static void add_plane(GdlLandscape *landscape, int32_t level) {
    for (int i = 0; i < landscape->plane_count; i++)
        if (landscape->planes[i] == level) return;
    if (landscape->plane_count < GDL_MAX_PLANES)
        landscape->planes[landscape->plane_count++] = level;
}

static void mark_used_steps(GdlLandscape *landscape) {
    GdlList *steps = &landscape->steps;
    ((GdlLandStep *)steps->items[landscape->root->index])->is_used = true;
    for (int i = landscape->root->index; i >= 0; i--) {
        const GdlLandStep *step = steps->items[i];
        for (int branch = 0; step->is_used && branch < step->branch_count; branch++)
            ((GdlLandStep *)steps->items[step->branches[branch]->index])->is_used = true;
    }
}

bool gdl_find_layers(GdlLandscape *landscape, GdlReader *reader) {
    if (core_box_is_empty(landscape->extent)) return true;
    mark_used_steps(landscape);
    // Planes come last, and are layers only if nothing else is: else they are seas and snow lines.
    bool found_any = false;
    for (int i = landscape->fields.count - 1, tried = 0; i >= 0 && tried < MAX_FAMILIES; i--) {
        const GdlField *field = landscape->fields.items[i];
        if (field->kind == GDL_FIELD_ZERO ? found_any : field->kind != GDL_FIELD_SUM) continue;
        Family family = gather_family(landscape, field);
        if (family.count == 0) continue;
        tried++;
        if (!find_surface(reader, &family)) continue;
        if (!adopt(landscape, reader, family.layers)) return false;
        if (family.layers.is_volume && !lend_surface(landscape, &family.layers)) return false;
        found_any = true;
    }
    for (int i = 0; i < landscape->steps.count; i++) {
        const GdlLandStep *step = landscape->steps.items[i];
        if (is_open_plane(step)) add_plane(landscape, gdl_ceiling(step->offset));
        if (step->is_used && step->scatter && !core_box_is_empty(step->scatter->reach) &&
            !gdl_list_add(&landscape->visible_scatters, step->scatter))
            return false;
    }
    return true;
}
