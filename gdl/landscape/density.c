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

_Static_assert(2 * CORE_DENSITY_BATCH <= GDL_BATCH, "the ends of a batch of lines are one batch");

// A field at both ends of each line of a batch.
typedef struct {
    Ramp ramps[CORE_DENSITY_BATCH];
    uint64_t turn;
} Ramps;

typedef struct {
    const CoreLine *lines;    // NULL for a line on its own.
    int count, index;         // The second is of the present line.
    uint64_t turn, ends_turn; // The second is the reader's, once `ends` are filled in.
    GdlPoints ends, columns;
    Ramps *of_field; // By its index.
} Batch;

typedef struct {
    const GdlField *field;
    CoreCell cell;
    double value;
} Kept;

typedef struct {
    GdlReader *reader;
    void *memory;
    Batch batch;
    uint64_t turn; // Tells one line from the next.
    CoreCell ends[2];
    double share; // Of the way along the line.
    double until; // The next share at which some choice that was made might go another way.
    // The lines round a cell, and those over a column, ask for the same values.
    Kept kept[KEPT_VALUES];
    // By the step's index. A line is followed through a step once for each layer that it crosses.
    struct {
        Ramp ramp;
        uint64_t turn;
    } of_step[];
} Line;

static void close_reader(void *opened) {
    Line *line = opened;
    gdl_reader_close(line->reader);
    free(line->batch.of_field);
    free(line->memory);
}

static void *open_reader(const void *self) {
    const GdlLandscape *landscape = self;
    const size_t alignment = _Alignof(Line), steps = (size_t)landscape->steps.count;
    // calloc leaves pages untouched until they are used.
    char *memory = calloc(1, alignment + sizeof(Line) + steps * sizeof *((Line *)NULL)->of_step);
    if (!memory) return NULL;
    Line *line = (void *)(memory + (alignment - (uintptr_t)memory % alignment));
    line->memory = memory;
    line->reader = gdl_reader_open(self);
    line->batch.of_field = calloc((size_t)landscape->fields.count + 1, sizeof(Ramps));
    if (line->reader && line->batch.of_field) return line;
    close_reader(line);
    return NULL;
}

// Meshers sweep layers of 66 x 66 cells. By odd remainders, three such never share a slot at any
// level of detail.
static inline Kept *slot_for(Line *line, const GdlField *field, CoreCell cell) {
    uint32_t layer = (uint32_t)cell.y % 3 + 3 * (uint32_t)field->index;
    return &line->kept[((uint32_t)cell.x % 67 + 67 * ((uint32_t)cell.z % 67 + 67 * layer)) %
                       KEPT_VALUES];
}

static inline bool holds(const Kept *kept, const GdlField *field, CoreCell cell) {
    return kept->field == field && core_cell_equal(kept->cell, cell);
}

static double field_at(Line *line, const GdlField *field, CoreCell cell) {
    Kept *kept = slot_for(line, field, cell);
    if (!holds(kept, field, cell))
        *kept = (Kept){field, cell, gdl_field_at(line->reader, field, core_cell_corner(cell))};
    return kept->value;
}

static inline const CoreCell *end_of(const Batch *batch, int end) {
    return end % 2 ? &batch->lines[end / 2].outside : &batch->lines[end / 2].inside;
}

static void find_volumes(Line *line, const GdlField *field, Ramps *ramps) {
    Batch *batch = &line->batch;
    if (!batch->ends_turn) {
        batch->ends_turn = gdl_reader_turn(line->reader);
        batch->ends.count = 2 * batch->count;
        for (int end = 0; end < batch->ends.count; end++) {
            batch->ends.x[end] = end_of(batch, end)->x;
            batch->ends.y[end] = end_of(batch, end)->y;
            batch->ends.z[end] = end_of(batch, end)->z;
        }
    }
    memcpy(ramps->ramps,
           gdl_values(line->reader, field, &(GdlBatch){&batch->ends, batch->ends_turn, NULL}),
           (size_t)batch->count * sizeof(Ramp));
}

// Most columns were met in an earlier layer, so only the others are worked out.
static void find_heights(Line *line, const GdlField *field, Ramps *ramps) {
    Batch *batch = &line->batch;
    GdlPoints *columns = &batch->columns;
    int missed[GDL_BATCH], count = 0;
    for (int end = 0; end < 2 * batch->count; end++) {
        const CoreCell cell = core_cell(end_of(batch, end)->x, 0, end_of(batch, end)->z);
        const Kept *kept = slot_for(line, field, cell);
        ramps->ramps[end / 2].ends[end % 2] = kept->value;
        missed[count] = end;
        count += !holds(kept, field, cell);
    }
    if (count == 0) return;
    for (columns->count = 0; columns->count < count; columns->count++) {
        columns->x[columns->count] = end_of(batch, missed[columns->count])->x;
        columns->z[columns->count] = end_of(batch, missed[columns->count])->z;
    }
    const double *values =
        gdl_values(line->reader, field, &(GdlBatch){columns, gdl_reader_turn(line->reader), NULL});
    for (int i = 0; i < count; i++) {
        const CoreCell cell =
            core_cell(end_of(batch, missed[i])->x, 0, end_of(batch, missed[i])->z);
        *slot_for(line, field, cell) = (Kept){field, cell, values[i]};
        ramps->ramps[missed[i] / 2].ends[missed[i] % 2] = values[i];
    }
}

static Ramp ramp_alone(Line *line, const GdlLandStep *step) {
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
    }
    line->of_step[step->index].ramp = ramp;
    line->of_step[step->index].turn = line->turn;
    return ramp;
}

// The first line of a batch to need a field works it out for all of them. A volume that holds
// heights can be had in batches only within one block.
static inline Ramp ramp_of_field(Line *line, const GdlLandStep *step) {
    Batch *batch = &line->batch;
    if (!batch->lines || step->kind == GDL_STEP_SPHERE || step->field->has_terrain)
        return ramp_alone(line, step);
    Ramps *ramps = &batch->of_field[step->field->index];
    if (ramps->turn != batch->turn) {
        (step->kind == GDL_STEP_VOLUME ? find_volumes : find_heights)(line, step->field, ramps);
        ramps->turn = batch->turn;
    }
    return ramps->ramps[batch->index];
}

static inline Ramp ramp_of(Line *line, const GdlLandStep *step) {
    Ramp ramp = ramp_of_field(line, step);
    if (step->kind != GDL_STEP_HEIGHT) return ramp;
    return (Ramp){{ramp.ends[0] + step->offset - line->ends[0].y,
                   ramp.ends[1] + step->offset - line->ends[1].y}};
}

static void note_change(Line *line, double share) {
    if (share >= line->share) line->until = core_min_real(line->until, share);
}

// The ramp less the threshold, here. Notes where that changes sign.
static inline double compare(Line *line, Ramp ramp, double threshold) {
    double first = ramp.ends[0] - threshold, last = ramp.ends[1] - threshold;
    if (first == last || core_min_real(first, last) > 0 || core_max_real(first, last) < 0)
        return first;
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
    case GDL_STEP_IMPORTED:
    case GDL_STEP_SCATTER:
    case GDL_STEP_IMAGE:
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

static bool is_opaque(const Line *line, CoreMaterialId material) {
    return material != CORE_AIR &&
           line->reader->landscape->palette->materials[material].transparency == 0;
}

static bool is_opaque_at(Line *line, const GdlLandStep *step, double share) {
    line->share = share;
    line->until = 1;
    return is_opaque(line, material_here(line, step));
}

static double follow(Line *line, const GdlLandStep *step) {
    if (is_opaque_at(line, step, 1) || !is_opaque_at(line, step, 0)) return 0.5;
    double end = line->until;
    for (int layer = 0; layer < MOST_LAYERS && end < 1 && is_opaque_at(line, step, end + JUST_PAST);
         layer++)
        end = line->until;
    return end;
}

static void start_line(Line *line, const CoreLine *ends) {
    line->turn++;
    line->ends[0] = ends->inside;
    line->ends[1] = ends->outside;
}

static double find_crossing(void *opened, CoreCell inside, CoreCell outside) {
    Line *line = opened;
    start_line(line, &(CoreLine){inside, outside});
    return follow(line, line->reader->landscape->root);
}

static bool is_one_material(const GdlLandStep *step) {
    return step->is_air || step->kind == GDL_STEP_MATERIAL;
}

// The line changes at `share` from one branch to another. If each is one material, that is all.
static inline double follow_fork(Line *line, const GdlLandStep *step, int first_branch,
                                 double share) {
    const GdlLandStep *first = step->branches[first_branch],
                      *last = step->branches[1 - first_branch];
    if (!is_one_material(first) || !is_one_material(last) || !(share > 0 && share < 1 - JUST_PAST))
        return follow(line, step);
    return !first->is_air && is_opaque(line, first->material) &&
                   (last->is_air || !is_opaque(line, last->material))
               ? share
               : 0.5;
}

// Most choices go one way along all of a line, and need be made only once.
static inline double follow_quickly(Line *line, const GdlLandStep *step) {
    while (!step->is_air) {
        bool is_height = step->kind == GDL_STEP_HEIGHT && step->field->kind != GDL_FIELD_ZERO;
        bool is_range = (step->kind == GDL_STEP_VOLUME || step->kind == GDL_STEP_AREA) &&
                        step->branch_count == 2;
        if (!is_height && !is_range) break;
        const Ramp ramp = ramp_of(line, step);
        const GdlSpan range = is_height ? (GdlSpan){0, INFINITY} : step->ranges[0];
        const double least = core_min_real(ramp.ends[0], ramp.ends[1]),
                     most = core_max_real(ramp.ends[0], ramp.ends[1]);
        if (least > range.low && most < range.high) {
            step = step->branches[0];
        } else if (most < range.low || least > range.high) {
            step = step->branches[1];
        } else {
            if (least <= range.low && most >= range.high) break;
            const double edge = most < range.high ? range.low : range.high;
            const double first = ramp.ends[0] - edge, last = ramp.ends[1] - edge;
            if (first == last) break;
            return follow_fork(line, step, (first > 0) != (most < range.high),
                               first / (first - last));
        }
    }
    return follow(line, step);
}

static void find_crossings(void *opened, const CoreLine *lines, int count, double *shares) {
    Line *line = opened;
    Batch *batch = &line->batch;
    batch->lines = lines;
    batch->count = count;
    batch->turn++;
    batch->ends_turn = 0;
    for (batch->index = 0; batch->index < count; batch->index++) {
        start_line(line, &lines[batch->index]);
        shares[batch->index] = follow_quickly(line, line->reader->landscape->root);
    }
    batch->lines = NULL;
}

CoreDensity gdl_landscape_density(const GdlLandscape *landscape) {
    static const CoreDensityType type = {open_reader, close_reader, find_crossing, find_crossings};
    return (CoreDensity){&type, landscape};
}
