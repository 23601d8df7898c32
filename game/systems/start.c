#include "game/systems/start.h"

enum {
    // The surface is the top of a column that is open at 2^SKY_LEVEL. In any other, it is what lies
    // under LOW_SKY, or else first over it.
    SKY_LEVEL = 15,
    LOW_SKY = 512,
    SINGLE_STEPS = 1 << 12, // A climb through solid cells then takes ever longer strides.
    FARTHEST = 1 << 15,
    RING_GROWTH = 32, // Columns are tried this many times nearer to each other than to the start.
    // In cells read. A bound costs about as much as a few, and no landscape may delay the start.
    MOST_WORK = 1 << 19,
    BOUND_WORK = 4,
    ROOT_LEVEL = 30,
};

typedef enum { NO_SURFACE, WET, DRY } Surface;

typedef struct {
    CoreSource source;
    void *reader;
    int work;
    int32_t sky; // Of the column at hand.
    bool has_sea;
    int32_t sea_top; // The height of the last cell of liquid that was found on top.
} Survey;

static CoreMaterialId read_cell(Survey *survey, CoreCell cell) {
    survey->work++;
    if (!core_box_contains(core_box_world(), cell)) return CORE_AIR;
    return survey->source.type->cell(survey->reader, cell);
}

static bool is_liquid(Survey *survey, CoreCell cell) {
    CoreMaterialId material = read_cell(survey, cell);
    return material != CORE_AIR && core_palette_get(survey->source.palette, material)->liquid;
}

// Sets top->y to the highest cell of its column that is in the cube and under the sky.
static bool find_top_in(Survey *survey, int32_t bottom, int level, CoreCell *top) {
    if (bottom > survey->sky || survey->work > MOST_WORK) return false;
    survey->work += BOUND_WORK;
    CoreCell origin = core_cell_align(core_cell(top->x, bottom, top->z), level);
    CoreBound bound = survey->source.type->bound(survey->reader, origin, level, 0);
    CoreBox column = {core_cell(top->x, bottom, top->z),
                      core_cell(top->x + 1, survey->sky + 1, top->z + 1)};
    column = core_box_intersect(column, bound.box);
    if (core_box_is_empty(column)) return false;
    if (level > CORE_BLOCK_LEVEL && bound.fill == CORE_AIR)
        return find_top_in(survey, bottom + (1 << (level - 1)), level - 1, top) ||
               find_top_in(survey, bottom, level - 1, top);
    for (top->y = column.high.y - 1; top->y >= column.low.y; top->y--)
        if (read_cell(survey, *top) != CORE_AIR) return true;
    return false;
}

// From a cell that is not air, to the last such before air. False if they go on for ever.
static bool climb(Survey *survey, CoreCell *top) {
    CoreCell air = *top;
    for (int64_t steps = 0, stride = 1; read_cell(survey, air) != CORE_AIR; steps++) {
        if (steps > SINGLE_STEPS) stride *= 2;
        *top = air;
        air.y = (int32_t)fmin((double)(air.y + stride), CORE_WORLD_MAX + 1);
    }
    while (air.y - top->y > 1) {
        CoreCell middle = core_cell(air.x, top->y + (air.y - top->y) / 2, air.z);
        *(read_cell(survey, middle) == CORE_AIR ? &air : top) = middle;
    }
    return air.y <= CORE_WORLD_MAX;
}

static bool find_top(Survey *survey, CoreCell *top) {
    CoreCell high = core_cell_align(core_cell(top->x, 1 << SKY_LEVEL, top->z), SKY_LEVEL);
    bool is_open =
        core_box_is_empty(survey->source.type->bound(survey->reader, high, SKY_LEVEL, 0).box);
    top->y = survey->sky = is_open ? high.y : LOW_SKY;
    if (read_cell(survey, *top) != CORE_AIR) return climb(survey, top);
    return find_top_in(survey, 0, ROOT_LEVEL, top) ||
           find_top_in(survey, CORE_WORLD_MIN, ROOT_LEVEL, top);
}

// Once the sea's height is known, two cells tell that a column is more of it.
static Surface survey_column(Survey *survey, CoreCell *top) {
    CoreBox extent = core_box_intersect(survey->source.extent, core_box_world());
    if (!core_box_contains(extent, core_cell(top->x, extent.low.y, top->z))) return NO_SURFACE;
    top->y = survey->sea_top;
    if (survey->has_sea && is_liquid(survey, *top) &&
        read_cell(survey, core_cell(top->x, top->y + 1, top->z)) == CORE_AIR)
        return WET;
    if (!find_top(survey, top)) return NO_SURFACE;
    if (!is_liquid(survey, *top)) return DRY;
    survey->has_sea = true;
    survey->sea_top = top->y;
    return WET;
}

// The best surface so far, and of those the nearest.
typedef struct {
    CoreCell centre, top;
    Surface surface;
    double distance;
} Choice;

static void try_column(Survey *survey, Choice *choice, int32_t x, int32_t z) {
    double distance = core_vec3_length(core_vec3(x, 0, z));
    if (choice->surface == DRY && distance >= choice->distance) return;
    CoreCell top = core_cell(choice->centre.x + x, 0, choice->centre.z + z);
    Surface surface = survey_column(survey, &top);
    if (surface > choice->surface || (surface == choice->surface && distance < choice->distance))
        *choice = (Choice){choice->centre, top, surface, distance};
}

static void try_square(Survey *survey, Choice *choice, int32_t radius, int32_t spacing) {
    for (int32_t along = -radius; along < radius && survey->work <= MOST_WORK; along += spacing) {
        try_column(survey, choice, along, -radius);
        try_column(survey, choice, radius, along);
        try_column(survey, choice, -along, radius);
        try_column(survey, choice, -radius, -along);
    }
}

// The squares left gaps, so the shore may be nearer than the column that they found.
static void close_in(Survey *survey, Choice *choice) {
    int32_t x = choice->top.x - choice->centre.x, z = choice->top.z - choice->centre.z;
    int32_t reach = core_min((int32_t)choice->distance / RING_GROWTH, RING_GROWTH);
    for (int32_t across = -reach; across <= reach; across++)
        for (int32_t along = -reach; along <= reach; along++)
            try_column(survey, choice, x + across, z + along);
}

bool game_find_dry_ground(CoreSource cells, CoreVec3 from, CoreVec3 *ground) {
    Survey survey = {cells, .reader = cells.type->open_reader(cells.self)};
    if (!survey.reader) return false;
    from = core_inside_world(from);
    Choice choice = {.centre = core_cell((int32_t)floor(from.x), 0, (int32_t)floor(from.z))};
    try_column(&survey, &choice, 0, 0);
    for (int32_t radius = 1, spacing = 1; radius <= FARTHEST; radius += spacing) {
        if (choice.surface == DRY && radius >= choice.distance) break;
        spacing = core_max(radius / RING_GROWTH, 1);
        try_square(&survey, &choice, radius, spacing);
    }
    if (choice.surface == DRY) close_in(&survey, &choice);
    cells.type->close_reader(survey.reader);
    *ground = choice.distance == 0 ? from : core_cell_centre(choice.top);
    ground->y = choice.top.y + 1;
    return choice.surface != NO_SURFACE;
}

bool game_find_air_near(CoreSource cells, CoreVec3 point, CoreCell *air) {
    Survey survey = {cells, .reader = cells.type->open_reader(cells.self)};
    if (!survey.reader) return false;
    const int reach = GAME_START_REACH;
    const CoreCell own =
        core_cell((int32_t)floor(point.x), (int32_t)floor(point.y), (int32_t)floor(point.z));
    int nearest = reach * reach + 1;
    for (int y = reach; y >= -reach; y--) // Up wins a tie.
        for (int z = -reach; z <= reach; z++)
            for (int x = -reach; x <= reach; x++) {
                CoreCell cell = core_cell_add(own, core_cell(x, y, z));
                if (x * x + y * y + z * z >= nearest ||
                    !core_box_contains(core_box_world(), cell) ||
                    read_cell(&survey, cell) != CORE_AIR)
                    continue;
                nearest = x * x + y * y + z * z;
                *air = cell;
            }
    cells.type->close_reader(survey.reader);
    return nearest <= reach * reach;
}
