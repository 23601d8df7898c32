// A compiled landscape: a graph of steps that choose between branches by fields and shapes.
#ifndef GDL_LANDSCAPE_PROGRAM_H
#define GDL_LANDSCAPE_PROGRAM_H
#include "core/cells/source.h"
#include "core/simd/cpu.h"
#include "gdl/landscape/field.h"
#include "gdl/landscape/syntax.h"

typedef struct GdlLandscape GdlLandscape;

enum {
    GDL_MAX_STEP_RANGES = 64, // A longer list of ranges becomes a chain of steps.
    GDL_MAX_PLANES = 8,       // Level surfaces that coarse cells take care to show.
    GDL_QUARTER_TURNS = 4,
};

// Thresholds on one field are the layers of one surface. See layers.h.
typedef struct {
    const GdlField *field;
    double surface; // The threshold at which ground gives way to air or liquid.
    double down;    // How a threshold changes for each cell of depth.
    double cover;   // How far the highest layer lies above the surface, in cells.
    bool is_volume;
} GdlLayers;

typedef struct GdlLandStep GdlLandStep;

typedef struct {
    const GdlLandStep *step; // It may hold spawns, which the stamp does not.
    GdlPlace place;
    CoreGrid stamp;
    const CoreMaterialId *turned[GDL_QUARTER_TURNS]; // Its cells, each turned where it is.
    uint64_t hash;                                   // Only for version 1.
    CoreBox boxes[GDL_QUARTER_TURNS];                // The stamp's, after each turn.
} GdlThing;

typedef struct {
    GdlTerm map;
    GdlSpan span;
} GdlCondition;

typedef struct {
    const GdlLand *form;
    GdlSeed seed;
    GdlTerm ground;
    int64_t origin_x, origin_z, spacing;
    double chance;
    const GdlCondition *conditions;
    int condition_count;
    GdlThing **things;
    int thing_count;
    CoreBox reach; // Holds every thing at every turn, on a site at (0, 0, 0).
    uint64_t salt;
} GdlScatter;

// A thing, where it stands.
typedef struct {
    CoreCell cell;
    int turn;
    const GdlThing *thing;
} GdlSite;

typedef enum {
    GDL_STEP_MATERIAL,
    GDL_STEP_HEIGHT, // The first branch where field + offset > y.
    GDL_STEP_AREA,   // The branch of the first range that holds the field, or else the last.
    GDL_STEP_VOLUME, // Likewise. Its field is a sum.
    GDL_STEP_BOX,    // The first branch inside.
    GDL_STEP_SPHERE, // Likewise.
    GDL_STEP_OVER,   // The first branch that is not air.
    GDL_STEP_MODEL,
    GDL_STEP_IMPORTED, // A model that is read through its source, whose origin is at `position`.
    GDL_STEP_SCATTER,
    GDL_STEP_IMAGE, // Its model is one cell high, and each pixel is `radius` cells wide.
} GdlLandStepKind;

// Where the glowing cells under a step lie.
enum {
    GDL_GLOWS_THROUGHOUT = 1, // Wherever the steps above choose it.
    GDL_GLOWS_IN_SHAPES = 2,
    GDL_GLOWS_IN_VEINS = 4, // Wherever a volume map does, which no bound can narrow down.
};

struct GdlLandStep {
    GdlLandStepKind kind;
    const GdlLandStep **branches;
    int branch_count;
    CoreMaterialId material;
    const GdlLand *spawn; // The NPC or Item in this air, if any.
    const GdlField *field;
    double offset;
    const GdlSpan *ranges;
    const GdlLayers *layers; // NULL unless its thresholds are layers of a surface.
    CoreBox box;             // Of a box, sphere or model.
    CoreVec3 position;       // A sphere's centre, or a model's corner.
    double radius;
    const CoreGrid *model;
    const GdlImported *imported;
    GdlScatter *scatter;

    bool is_air; // In every cell.
    bool may_be_air;
    uint8_t glow; // Any of the bits above.
    bool is_used; // By the root, and not only by a scattered thing.
    int index, depth;
    int size; // The steps under it, each counted once for every way to reach it.
};

typedef struct {
    void **items;
    int count, capacity;
} GdlList;

struct GdlLandscape {
    const CorePalette *palette;
    uint64_t seed;
    CoreSimd simd;
    bool is_version_1;
    const GdlLandStep *root;
    CoreBox extent;
    GdlList memory; // Everything allocated for the landscape.
    // In these, whatever an item uses comes before it.
    GdlList fields, steps, things, scatters;
    const GdlImported *imported[GDL_MAX_IMPORTED]; // By index: those that its steps use.
    int cache_slot_count;
    size_t reader_cache; // In bytes.

    // What coarse blocks look at again after sampling. See cover.c.
    GdlList covered_layers, visible_scatters;
    int32_t planes[GDL_MAX_PLANES];
    int plane_count;
};

// Zeroed, and freed with the landscape. NULL when out of memory.
void *gdl_landscape_allocate(GdlLandscape *landscape, size_t count, size_t size);
bool gdl_list_add(GdlList *list, void *item); // False when out of memory.

// Heights and positions are held within this, which is past the world but far from overflow.
enum { GDL_FAR = (1 << 30) + (1 << 24) };

// The least whole number that is not below `value`. Cell y is under a height if y is below this.
static inline int32_t gdl_ceiling(double value) {
    double held = core_min_real(core_max_real(value, -GDL_FAR), GDL_FAR);
    int32_t truncated = (int32_t)held;
    return truncated + (held > truncated);
}

// Ground is what is neither air nor liquid.
static inline bool gdl_is_ground(const GdlLandscape *landscape, CoreMaterialId material) {
    return material != CORE_AIR && !landscape->palette->materials[material].liquid;
}

static inline bool gdl_sphere_holds(const GdlLandStep *sphere, CoreVec3 point) {
    CoreVec3 from_centre = core_vec3_subtract(point, sphere->position);
    return core_vec3_dot(from_centre, from_centre) <= sphere->radius * sphere->radius;
}

static inline CoreMaterialId gdl_color_image_at(const GdlLandStep *image, CoreCell cell) {
    if (!core_box_contains(image->box, cell)) return CORE_AIR;
    return core_grid_get(image->model,
                         core_cell((int32_t)((cell.x - image->position.x) / image->radius), 0,
                                   (int32_t)((cell.z - image->position.z) / image->radius)));
}

static inline CoreMaterialId gdl_model_at(const GdlLandStep *model, CoreCell cell) {
    if (!core_box_contains(model->box, cell)) return CORE_AIR;
    CoreVec3 own = core_vec3_subtract(core_cell_corner(cell), model->position);
    return core_grid_get(model->model, core_cell((int32_t)own.x, (int32_t)own.y, (int32_t)own.z));
}
#endif
