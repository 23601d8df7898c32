#include "raycast/reuse/stirring.h"

#include "render/daylight.h"

#include <stdlib.h>

void raycast_seen_free(RaycastSeen *seen) {
    free(seen->instances);
    free(seen->lights);
    *seen = (RaycastSeen){0};
}

// An object's parts come one after another, so a ball joins the last if it lies close to it.
static void add_stir(RaycastStirs *stirs, RaycastBall ball, bool casts_shadow) {
    RaycastBall *last = stirs->count ? &stirs->balls[stirs->count - 1] : NULL;
    if (last && stirs->casts_shadow[stirs->count - 1] == casts_shadow) {
        double reach =
            core_vec3_length(core_vec3_subtract(ball.centre, last->centre)) + ball.radius;
        if (reach < 1.3 * last->radius) {
            last->radius = fmax(last->radius, reach);
            return;
        }
    }
    stirs->is_everywhere |= stirs->count == RAYCAST_MAX_STIRS;
    if (stirs->is_everywhere) return;
    stirs->casts_shadow[stirs->count] = casts_shadow;
    stirs->balls[stirs->count++] = ball;
}

static RaycastSeenInstance see_instance(const CoreInstance *instance) {
    CoreVec3 half = core_instance_half_diagonal(instance);
    return (RaycastSeenInstance){*instance,
                                 {core_vec3_add(instance->origin, half), core_vec3_length(half)}};
}

static bool instances_equal(const CoreInstance *a, const CoreInstance *b) {
    return a->model == b->model && a->flash == b->flash && a->is_held == b->is_held &&
           a->is_shadowless == b->is_shadowless && core_vec3_equal(a->origin, b->origin) &&
           core_vec3_equal(a->axes[0], b->axes[0]) && core_vec3_equal(a->axes[1], b->axes[1]) &&
           core_vec3_equal(a->axes[2], b->axes[2]);
}

static bool lights_equal(const CoreLight *a, const CoreLight *b) {
    return core_vec3_equal(a->position, b->position) && a->range == b->range &&
           a->color[0] == b->color[0] && a->color[1] == b->color[1] && a->color[2] == b->color[2];
}

static bool follow_instances(RaycastSeen *seen, const RenderOptions *options, RaycastStirs *stirs) {
    RaycastSeenInstance *now = calloc((size_t)options->scene.instance_count + 1, sizeof *now);
    if (!now) return false;
    // The list ends with things that lie still, whose places in it shift as others come and go.
    int new_count = options->scene.instance_count, old_count = seen->instance_count;
    while (new_count > 0 && old_count > 0 &&
           instances_equal(&options->scene.instances[new_count - 1],
                           &seen->instances[old_count - 1].instance))
        now[--new_count] = seen->instances[--old_count];
    for (int i = 0; i < core_max(new_count, old_count); i++) {
        bool is_new = i < new_count, is_old = i < old_count;
        if (is_new) now[i] = see_instance(&options->scene.instances[i]);
        if (is_new && is_old && instances_equal(&now[i].instance, &seen->instances[i].instance))
            continue;
        if (is_new) add_stir(stirs, now[i].ball, core_instance_casts_shadow(&now[i].instance));
        if (is_old)
            add_stir(stirs, seen->instances[i].ball,
                     core_instance_casts_shadow(&seen->instances[i].instance));
    }
    free(seen->instances);
    seen->instances = now;
    seen->instance_count = options->scene.instance_count;
    return true;
}

static bool follow_lights(RaycastSeen *seen, const RenderOptions *options, RaycastStirs *stirs) {
    CoreLight *now = calloc((size_t)options->scene.light_count + 1, sizeof *now);
    if (!now) return false;
    for (int i = 0; i < core_max(options->scene.light_count, seen->light_count); i++) {
        bool is_new = i < options->scene.light_count, is_old = i < seen->light_count;
        if (is_new) now[i] = options->scene.lights[i];
        if (is_new && is_old && lights_equal(&now[i], &seen->lights[i])) continue;
        // Light is blended between pixels, which carries it a little past its range.
        if (is_new) add_stir(stirs, (RaycastBall){now[i].position, now[i].range + 1}, false);
        if (is_old)
            add_stir(stirs, (RaycastBall){seen->lights[i].position, seen->lights[i].range + 1},
                     false);
    }
    free(seen->lights);
    seen->lights = now;
    seen->light_count = options->scene.light_count;
    return true;
}

// An object that moves in a light's range may change its shadows all over that.
static void follow_shadows_of_lights(const RenderOptions *options, RaycastStirs *stirs) {
    const RaycastStirs objects = *stirs;
    for (int index = 0; index < options->scene.light_count; index++) {
        const CoreLight *light = &options->scene.lights[index];
        bool is_shaded = false;
        for (int i = 0; i < objects.count && !is_shaded; i++)
            is_shaded =
                objects.casts_shadow[i] &&
                core_vec3_length(core_vec3_subtract(objects.balls[i].centre, light->position)) <
                    objects.balls[i].radius + light->range;
        if (is_shaded) add_stir(stirs, (RaycastBall){light->position, light->range + 1}, false);
    }
}

static void add_heat(RaycastStirs *stirs, const RaycastStirs *heat) {
    for (int i = 0; i < heat->count; i++) add_stir(stirs, heat->balls[i], false);
    stirs->is_everywhere |= heat->is_everywhere;
    stirs->is_mirrored |= heat->count > 0;
}

static void follow_heat(RaycastSeen *seen, const RenderOptions *options, RaycastStirs *stirs) {
    const double half = CORE_BLOCK_SIDE / 2.0;
    bool has_cooled = options->scene.tick != seen->tick;
    if (has_cooled) add_heat(stirs, &seen->heat);
    seen->heat.count = 0;
    seen->heat.is_everywhere = false;
    seen->tick = options->scene.tick;
    for (int i = 0; options->scene.heat && i < options->scene.heat->count; i++) {
        CoreCell origin = options->scene.heat->bricks[i].origin;
        CoreVec3 centre = core_vec3(origin.x + half, origin.y + half, origin.z + half);
        add_stir(&seen->heat, (RaycastBall){centre, half * sqrt(3)}, false);
    }
    if (has_cooled) add_heat(stirs, &seen->heat);
}

bool raycast_find_stirs(RaycastSeen *seen, const RenderOptions *options, RaycastStirs *stirs) {
    stirs->count = 0;
    stirs->is_everywhere = stirs->is_mirrored = false;
    follow_heat(seen, options, stirs);
    if (!follow_instances(seen, options, stirs)) return false;
    follow_shadows_of_lights(options, stirs);
    return follow_lights(seen, options, stirs);
}

// A tile's rays between two distances: at distance t they lie within t * spread of t * axis.
typedef struct {
    CoreVec3 axis;
    double spread, from, to;
} Cone;

static bool touches(const Cone *cone, CoreVec3 centre, double radius) {
    double a = core_vec3_dot(cone->axis, cone->axis) - cone->spread * cone->spread;
    double b = core_vec3_dot(centre, cone->axis) + radius * cone->spread;
    double c = core_vec3_dot(centre, centre) - radius * radius;
    // The least of a t^2 - 2 b t + c, which is negative where the ball and the cone overlap.
    double t = a > 0 ? core_clamp_real(b / a, cone->from, cone->to) : cone->from;
    return (a * t - 2 * b) * t + c <= 0 || (a * cone->to - 2 * b) * cone->to + c <= 0;
}

static CoreVec3 flattened(CoreVec3 v, CoreVec3 along) {
    return core_vec3_subtract(v, core_vec3_scale(along, core_vec3_dot(v, along)));
}

// `seen` is wide enough for ripples, and `centre` is from the eye.
static bool is_mirrored(const RaycastTileDepths *tile, const Cone *seen, CoreVec3 eye,
                        CoreVec3 centre, double radius) {
    for (int i = 0; i < tile->mirror_count; i++) {
        const RaycastMirror mirror = tile->mirrors[i];
        CoreVec3 image = centre;
        image.at[mirror.axis] = 2 * (mirror.plane + (double)mirror.offset - eye.at[mirror.axis]) -
                                centre.at[mirror.axis];
        if (touches(seen, image, radius)) return true;
    }
    return tile->mirrors_anything;
}

void raycast_mark_stirred(const RaycastStirs *stirs, const CoreCamera *camera,
                          const RenderOptions *options, const RaycastTileDepths *depths,
                          bool *is_stirred) {
    const CoreVec3 sun = render_daylight_direction(&options->scene);
    CoreVec3 centres[RAYCAST_MAX_STIRS], under_sun[RAYCAST_MAX_STIRS];
    for (int i = 0; i < stirs->count; i++) {
        centres[i] = core_vec3_subtract(stirs->balls[i].centre, camera->position);
        under_sun[i] = flattened(centres[i], sun);
    }
    double pixel_size = core_camera_pixel_size(camera, options->view.height);
    int columns = raycast_tiles_across(options->view.width);
    for (int tile = 0; tile < columns * raycast_tiles_across(options->view.height); tile++) {
        int column = tile % columns, row = tile / columns;
        double x = (column + 0.5) * RAYCAST_TILE_SIDE - options->view.width / 2.0;
        double y = (row + 0.5) * RAYCAST_TILE_SIDE - options->view.height / 2.0;
        CoreVec3 aside = core_vec3_subtract(core_vec3_scale(camera->right, x * pixel_size),
                                            core_vec3_scale(camera->up, y * pixel_size));
        const double radius = 0.75 * RAYCAST_TILE_SIDE; // Over half the tile's diagonal.
        Cone seen = {core_vec3_normalize(core_vec3_add(camera->forward, aside)),
                     radius * pixel_size, 0, 2 * options->view.distance};
        Cone lit = {flattened(seen.axis, sun), seen.spread, depths[tile].least, depths[tile].most};
        Cone rippled = {seen.axis, 1.6 * seen.spread, seen.from, seen.to};
        bool any = stirs->is_everywhere;
        for (int i = 0; i < stirs->count && !any; i++)
            any = touches(&seen, centres[i], stirs->balls[i].radius) ||
                  is_mirrored(&depths[tile], &rippled, camera->position, centres[i],
                              stirs->balls[i].radius) ||
                  (stirs->casts_shadow[i] && lit.from <= lit.to &&
                   touches(&lit, under_sun[i], stirs->balls[i].radius));
        is_stirred[tile] = any;
    }
}
