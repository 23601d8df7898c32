#include "engine/hud/likeness.h"

#include "engine/hud/models.h"

#define FILLED_SHARE 0.96       // Of the side.
#define CUBE_HEIGHT 1.574       // Of a cell, as it is seen here.
#define LEAST_CLEAR_OPACITY 0.4 // Any less, and glass could not be made out.

typedef struct {
    double azimuth, elevation, roll; // Of the gaze.
} Angle;

// The top, the front on the left, and a side.
static const Angle usual_angle = {225, -30, 0};

typedef struct {
    const CorePalette *palette;
    const CoreInstance *instances;
    int count;
    CoreVec3 axes[3]; // Right, up and forward.
    CoreVec3 corner;  // Where the ray through the top left starts.
    double pixel_size;
} Sitting;

typedef struct {
    CoreVec3 low, high;
} Extent;

static void include_box(const Sitting *sitting, const CoreInstance *instance, CoreCell cell,
                        const CoreGeometry *geometry, Extent *extent) {
    for (int corner = 0; corner < 8; corner++) {
        CoreVec3 point = instance->origin;
        for (int axis = 0; axis < 3; axis++) {
            double within = corner >> axis & 1;
            if (geometry) within = within > 0 ? geometry->high[axis] : geometry->low[axis];
            point =
                core_vec3_add(point, core_vec3_scale(instance->axes[axis], cell.at[axis] + within));
        }
        for (int axis = 0; axis < 3; axis++) {
            const double along = core_vec3_dot(point, sitting->axes[axis]);
            extent->low.at[axis] = core_min_real(extent->low.at[axis], along);
            extent->high.at[axis] = core_max_real(extent->high.at[axis], along);
        }
    }
}

// Along the sitting's axes. It is inside out if there are no cells.
static Extent measure(const Sitting *sitting) {
    Extent extent = {core_vec3(INFINITY, INFINITY, INFINITY),
                     core_vec3(-INFINITY, -INFINITY, -INFINITY)};
    for (int i = 0; i < sitting->count; i++) {
        const CoreGrid *model = sitting->instances[i].model;
        for (CoreCell cell = {0}; cell.y < model->box.high.y; cell.y++)
            for (cell.z = 0; cell.z < model->box.high.z; cell.z++)
                for (cell.x = 0; cell.x < model->box.high.x; cell.x++) {
                    const CoreMaterialId material = core_grid_get(model, cell);
                    if (material)
                        include_box(sitting, &sitting->instances[i], cell,
                                    core_geometry_of(sitting->palette, material), &extent);
                }
    }
    return extent;
}

static void look(Sitting *sitting, Angle angle) {
    const CoreVec3 forward = core_vec3_from_angles(angle.azimuth, angle.elevation),
                   right = core_vec3_from_angles(angle.azimuth + 90, 0),
                   up = core_vec3_cross(right, forward);
    const double sine = core_sin_degrees(angle.roll), cosine = core_cos_degrees(angle.roll);
    sitting->axes[0] = core_vec3_add(core_vec3_scale(right, cosine), core_vec3_scale(up, sine));
    sitting->axes[1] = core_vec3_add(core_vec3_scale(up, cosine), core_vec3_scale(right, -sine));
    sitting->axes[2] = forward;
}

// False if there is nothing to see.
static bool frame(Sitting *sitting, double least_span, int side) {
    const Extent extent = measure(sitting);
    const CoreVec3 size = core_vec3_subtract(extent.high, extent.low);
    const double span = fmax(fmax(size.x, size.y), least_span) / FILLED_SHARE;
    const double start[3] = {extent.low.x + (size.x - span) / 2, extent.low.y + (size.y + span) / 2,
                             extent.low.z - span};
    sitting->corner = core_vec3(0, 0, 0);
    for (int axis = 0; axis < 3; axis++)
        sitting->corner =
            core_vec3_add(sitting->corner, core_vec3_scale(sitting->axes[axis], start[axis]));
    sitting->pixel_size = span / side;
    return size.x > 0;
}

typedef struct {
    double at[4]; // Red, green and blue from 0 to 255, times alpha; then alpha, from 0 to 1.
} Paint;

// From above and from the left, so that a cube's three faces differ, and a flat thing is bright.
static double shade(const Sitting *sitting, CoreVec3 normal) {
    const double right = core_vec3_dot(normal, sitting->axes[0]),
                 up = core_vec3_dot(normal, sitting->axes[1]),
                 out = -core_vec3_dot(normal, sitting->axes[2]);
    return 0.62 - 0.13 * right + 0.3 * up + 0.4 * out;
}

static const CoreTexel *texel_at(const Sitting *sitting, const CoreShapeHit *hit, double across) {
    const CoreTextures *textures = &sitting->palette->textures;
    const CoreTexture *texture = core_texture_of(textures, hit->material);
    if (!texture) return NULL;
    const CoreTile tile = texture->faces[hit->face];
    int side = (int)tile.side;
    while (side > 1 && side > 2 * across) side /= 2;
    return core_tile_level(textures, tile, (uint32_t)side) +
           core_clamp((int)(hit->place[1] * side), 0, side - 1) * side +
           core_clamp((int)(hit->place[0] * side), 0, side - 1);
}

// `across` is the pixels that the cell spans.
static Paint paint_of(const Sitting *sitting, const CoreShapeHit *hit, double across) {
    const CoreMaterial *material = core_palette_get(sitting->palette, hit->material);
    const CoreTexel *texel = texel_at(sitting, hit, across);
    const double clearness = material->transparency * (texel ? 1 - texel->cover / 255.0 : 1);
    const double light = shade(sitting, hit->normal);
    const double alpha = 1 - clearness * (1 - LEAST_CLEAR_OPACITY);
    Paint paint = {.at[3] = alpha};
    for (int i = 0; i < 3; i++) {
        const double own = texel ? texel->color[i] : material->color >> (16 - 8 * i) & 0xff;
        const double glow = texel ? texel->emission[i] : material->glow > 0 ? own : 0;
        const double lit = material->glow > 0 && !texel ? own * (0.6 + 0.4 * light) : own * light;
        paint.at[i] = fmin(texel ? fmax(lit, glow) : lit, 255) * alpha;
    }
    return paint;
}

static Paint trace(const Sitting *sitting, CoreVec3 origin, bool passes_clear_cells) {
    EngineModelRay ray = {origin, sitting->axes[2], INFINITY, passes_clear_cells};
    Paint paint = {{0}};
    for (int i = 0; i < sitting->count; i++) {
        const CoreInstance *instance = &sitting->instances[i];
        CoreShapeHit hit;
        if (!engine_trace_model(sitting->palette, instance, &ray, &hit)) continue;
        ray.farthest = hit.time;
        paint = paint_of(sitting, &hit, core_vec3_length(instance->axes[0]) / sitting->pixel_size);
    }
    return paint;
}

// In pixels, from the top left.
static Paint sample(const Sitting *sitting, double x, double y) {
    const CoreVec3 origin =
        core_vec3_add(sitting->corner,
                      core_vec3_add(core_vec3_scale(sitting->axes[0], x * sitting->pixel_size),
                                    core_vec3_scale(sitting->axes[1], -y * sitting->pixel_size)));
    Paint paint = trace(sitting, origin, false);
    const double rest = 1 - paint.at[3];
    if (rest <= 0 || rest >= 1) return paint;
    const Paint behind = trace(sitting, origin, true);
    for (int i = 0; i < 4; i++) paint.at[i] += rest * behind.at[i];
    return paint;
}

// Four samples on a turned grid smooth both upright and level edges.
static uint32_t paint_pixel(const Sitting *sitting, int x, int y) {
    static const double places[][2] = {
        {0.375, 0.125}, {0.875, 0.375}, {0.625, 0.875}, {0.125, 0.625}};
    const int count = (int)CORE_COUNT(places);
    double sum[4] = {0};
    for (int i = 0; i < count; i++) {
        const Paint paint = sample(sitting, x + places[i][0], y + places[i][1]);
        for (int channel = 0; channel < 4; channel++) sum[channel] += paint.at[channel] / count;
    }
    return (uint32_t)(sum[3] * 255 + 0.5) << 24 | (uint32_t)sum[0] << 16 | (uint32_t)sum[1] << 8 |
           (uint32_t)sum[2];
}

static void paint_all(Sitting *sitting, Angle angle, double least_span, EngineLikeness likeness) {
    look(sitting, angle);
    const bool is_seen = frame(sitting, least_span, likeness.side);
    for (int y = 0; y < likeness.side; y++)
        for (int x = 0; x < likeness.side; x++)
            likeness.pixels[y * likeness.side + x] = is_seen ? paint_pixel(sitting, x, y) : 0;
}

// Upright, and drawn as a picture is: on a sheet one or two cells thick.
static bool is_flat(CoreVec3 size) {
    return fmin(size.x, size.z) <= 0.26 * fmin(fmax(size.x, size.z), size.y);
}

static double side_azimuth(CoreVec3 size) { return size.z > size.x ? 90 : 180; }

static CoreVec3 size_of(Sitting *sitting) {
    look(sitting, (Angle){0});
    const Extent extent = measure(sitting);
    return core_vec3_subtract(extent.high, extent.low);
}

// A plant is seen square on to one of its sheets, and steps from their low side.
static Angle angle_for_shape(CoreShapeKind kind, CoreVec3 size) {
    if (kind == CORE_SHAPE_CROSS) return (Angle){45, 0, 0};
    if (kind == CORE_SHAPE_MODEL && is_flat(size)) return (Angle){side_azimuth(size), 0, 0};
    return kind >= CORE_SHAPE_STAIR && kind <= CORE_SHAPE_OUTER_RAMP ? (Angle){-45, -30, 0}
                                                                     : usual_angle;
}

void engine_paint_material(const CorePalette *palette, CoreMaterialId material,
                           EngineLikeness likeness) {
    enum { EAST_AND_WEST = 1 << 1 | 1 << 3 };
    const CoreShapeKind kind = (CoreShapeKind)core_palette_get(palette, material)->shape.kind;
    if (palette->has_joins && palette->variants[material].first_joined)
        material = (CoreMaterialId)(palette->variants[material].first_joined + EAST_AND_WEST);
    const CoreGrid grid = {core_box_cube(core_cell(0, 0, 0), 0), &material};
    const CoreInstance cell = {
        &grid, .axes = {core_vec3(1, 0, 0), core_vec3(0, 1, 0), core_vec3(0, 0, 1)}};
    Sitting sitting = {palette, .instances = &cell, .count = 1};
    const Angle angle = angle_for_shape(kind, size_of(&sitting));
    paint_all(&sitting, angle, kind >= CORE_SHAPE_POST ? 0 : CUBE_HEIGHT, likeness);
}

void engine_paint_color(uint32_t color, EngineLikeness likeness) {
    CoreMaterial materials[] = {{.color = 0}, {.color = color}};
    const CorePalette palette = {materials, .count = CORE_COUNT(materials)};
    engine_paint_material(&palette, 1, likeness);
}

static Angle angle_for_item(CoreVec3 size) {
    const double thinnest = fmin(size.x, size.z), widest = fmax(size.x, size.z);
    if (thinnest > 0.4 * fmax(widest, size.y)) return usual_angle;
    if (size.y > 2 * widest) return (Angle){side_azimuth(size) + 14, -12, 45};
    if (is_flat(size)) return (Angle){side_azimuth(size), 0, 0};
    return (Angle){side_azimuth(size) + 20, -15, widest > 2.2 * size.y ? 25 : 0};
}

void engine_paint_models(const CorePalette *palette, const CoreInstance *instances, int count,
                         bool is_item, EngineLikeness likeness) {
    Sitting sitting = {palette, .instances = instances, .count = count};
    const Angle angle = is_item ? angle_for_item(size_of(&sitting)) : (Angle){215, -18, 0};
    paint_all(&sitting, angle, 0, likeness);
}
