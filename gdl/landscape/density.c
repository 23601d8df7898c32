// Follows the line from one cell to another through the landscape's steps, taking every map to
// change evenly on the way. So the surface is found whatever layers and choices lie under it.
#include "gdl/landscape/density.h"

#include "gdl/landscape/reader.h"

#include <stdlib.h>

enum {
    KEPT_VALUES = 1 << 16,
    MOST_LAYERS = 64, // Between two cells. Past this many, the rest are taken to be one.
};
static const double JUST_PAST = 1e-9;

// A number that changes evenly from one end of the line to the other.
typedef struct {
    double ends[2];
} Ramp;

typedef struct {
    GdlReader *reader;
    uint64_t turn; // Tells one line from the next.
    CoreCell ends[2];
    double share; // Of the way along the line.
    double until; // The next share at which some choice that was made might go another way.
    // The lines round a cell, and those over a column, ask for the same values.
    struct {
        const GdlField *field;
        CoreCell cell;
        double value;
    } kept[KEPT_VALUES];
    // By the step's index. A line is followed through a step once for each layer that it crosses.
    struct {
        Ramp ramp;
        uint64_t turn;
    } of_step[];
} Line;

static void *open_reader(const void *self) {
    const GdlLandscape *landscape = self;
    Line *line = calloc(1, sizeof *line + (size_t)landscape->steps.count * sizeof *line->of_step);
    if (line) line->reader = gdl_reader_open(self);
    if (line && line->reader) return line;
    free(line);
    return NULL;
}

static void close_reader(void *opened) {
    Line *line = opened;
    gdl_reader_close(line->reader);
    free(line);
}

static double field_at(Line *line, const GdlField *field, CoreCell cell) {
    // Meshers sweep layers of 66 x 66 cells. By odd remainders, three such never share a slot at
    // any level of detail.
    uint32_t layer = (uint32_t)cell.y % 3 + 3 * (uint32_t)field->index;
    uint32_t slot =
        ((uint32_t)cell.x % 67 + 67 * ((uint32_t)cell.z % 67 + 67 * layer)) % KEPT_VALUES;
    if (line->kept[slot].field != field || !core_cell_equal(line->kept[slot].cell, cell)) {
        line->kept[slot].field = field;
        line->kept[slot].cell = cell;
        line->kept[slot].value = gdl_field_at(line->reader, field, core_cell_corner(cell));
    }
    return line->kept[slot].value;
}

static Ramp ramp_of(Line *line, const GdlLandStep *step) {
    if (line->of_step[step->index].turn == line->turn) return line->of_step[step->index].ramp;
    Ramp ramp;
    for (int end = 0; end < 2; end++) {
        CoreCell cell = line->ends[end];
        if (step->kind == GDL_STEP_SPHERE)
            ramp.ends[end] =
                core_vec3_length(core_vec3_subtract(core_cell_corner(cell), step->position));
        else if (step->kind == GDL_STEP_VOLUME)
            ramp.ends[end] = field_at(line, step->field, cell);
        else
            ramp.ends[end] = field_at(line, step->field, core_cell(cell.x, 0, cell.z));
        if (step->kind == GDL_STEP_HEIGHT) ramp.ends[end] = ramp.ends[end] + step->offset - cell.y;
    }
    line->of_step[step->index].ramp = ramp;
    line->of_step[step->index].turn = line->turn;
    return ramp;
}

static void note_change(Line *line, double share) {
    if (share >= line->share) line->until = gdl_lesser(line->until, share);
}

// The ramp less the threshold, here. Notes where that changes sign.
static inline double compare(Line *line, Ramp ramp, double threshold) {
    double first = ramp.ends[0] - threshold, last = ramp.ends[1] - threshold;
    if (first == last || gdl_lesser(first, last) > 0 || gdl_greater(first, last) < 0) return first;
    note_change(line, first / (first - last));
    return first * (1 - line->share) + last * line->share;
}

static CoreCell nearer_end(Line *line) {
    note_change(line, 0.5);
    return line->ends[line->share > 0.5];
}

static int choose_branch(Line *line, const GdlLandStep *step) {
    if (step->kind == GDL_STEP_BOX) return !core_box_contains(step->box, nearer_end(line));
    // A level floor stays where its cells have it, and where things stand on it.
    if (step->kind == GDL_STEP_HEIGHT && step->field->kind == GDL_FIELD_ZERO)
        return !(step->offset > nearer_end(line).y);
    Ramp ramp = ramp_of(line, step);
    if (step->kind == GDL_STEP_HEIGHT) return !(compare(line, ramp, 0) > 0);
    if (step->kind == GDL_STEP_SPHERE) return compare(line, ramp, step->radius) > 0;
    for (int branch = 0; branch < step->branch_count - 1; branch++) {
        GdlSpan range = step->ranges[branch];
        if (compare(line, ramp, range.low) >= 0 && compare(line, ramp, range.high) <= 0)
            return branch;
    }
    return step->branch_count - 1;
}

static CoreMaterialId material_here(Line *line, const GdlLandStep *step) {
    if (step->is_air) return CORE_AIR;
    switch (step->kind) {
    case GDL_STEP_MATERIAL:
        return step->material;
    case GDL_STEP_MODEL:
    case GDL_STEP_SCATTER:
        return gdl_step_at(line->reader, step, nearer_end(line));
    case GDL_STEP_OVER: {
        CoreMaterialId material = CORE_AIR;
        for (int i = 0; i < step->branch_count && material == CORE_AIR; i++)
            material = material_here(line, step->branches[i]);
        return material;
    }
    default:
        return material_here(line, step->branches[choose_branch(line, step)]);
    }
}

static bool is_opaque_at(Line *line, double share) {
    const GdlLandscape *landscape = line->reader->landscape;
    line->share = share;
    line->until = 1;
    CoreMaterialId material = material_here(line, landscape->root);
    return material != CORE_AIR && landscape->palette->materials[material].transparency == 0;
}

static double find_crossing(void *opened, CoreCell inside, CoreCell outside) {
    Line *line = opened;
    line->turn++;
    line->ends[0] = inside;
    line->ends[1] = outside;
    if (is_opaque_at(line, 1) || !is_opaque_at(line, 0)) return 0.5;
    double end = line->until;
    for (int layer = 0; layer < MOST_LAYERS && end < 1 && is_opaque_at(line, end + JUST_PAST);
         layer++)
        end = line->until;
    return end;
}

CoreDensity gdl_landscape_density(const GdlLandscape *landscape) {
    static const CoreDensityType type = {open_reader, close_reader, find_crossing};
    return (CoreDensity){&type, landscape};
}
