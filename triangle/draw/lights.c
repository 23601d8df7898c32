// The light that moves or fades from frame to frame: on objects, from what they carry, and heat.
#include "render/daylight.h"
#include "triangle/draw/frame.h"

#include <stdlib.h>

enum {
    LIGHT_WORDS = 12,
    MAP_START_WORD = 8,
    SLOT_WORDS = 4,
    MOST_WALL_CELLS = 1 << 21, // In one picture. Walls that do not fit take one light each.
    HEAT_WORDS = CORE_BLOCK_CELLS / 4,
    HOT_BRICK_WORDS = HEAT_WORDS + CORE_BLOCK_CELLS / 32,
};

void triangle_free_lights(TriangleLights *lights) {
    raycast_carried_free(&lights->carried);
    triangle_words_free(&lights->carried_words);
    triangle_words_free(&lights->heat_words);
    triangle_words_free(&lights->wall_words);
    free(lights->on_objects);
    free(lights->scratch.words);
}

static CoreVec3 middle_of(const CoreInstance *instance) {
    return core_vec3_add(instance->origin, core_instance_half_diagonal(instance));
}

static bool may_show(const TriangleFrame *frame, const TriangleView *whole,
                     const CoreInstance *instance) {
    return frame->probe.mirror_count || triangle_object_shows(frame, whole, instance);
}

static int detail_round(const TriangleFrame *frame, const TriangleView *whole,
                        const CoreInstance *instance) {
    const CoreVec3 offset = core_vec3_subtract(middle_of(instance), frame->rays.camera.position);
    double away = core_vec3_length(offset);
    if (instance->is_wall) away -= 2 * core_vec3_length(core_instance_half_diagonal(instance));
    return render_detail_at(&frame->rays.options.view,
                            (whole->is_parallel ? 1 : away) * whole->pixel_size);
}

// See shaders/facet.frag for the words.
static void light_cells(const RenderOptions *options, SvoReader *reader, CoreBox cells,
                        uint32_t *words) {
    for (int32_t z = cells.low.z; z < cells.high.z; z++)
        for (int32_t y = cells.low.y; y < cells.high.y; y++)
            for (int32_t x = cells.low.x; x < cells.high.x; x++) {
                const SvoCellLight own = svo_light_of_cell(reader, core_cell(x, y, z));
                const float daylight = render_daylight_share(&options->scene, own.light.sky);
                *words++ = svo_lamp_pack(own.light.lamps);
                *words++ = core_float_bits(own.weight) | (uint32_t)(255 * daylight + 0.5f);
            }
}

static bool light_object(TriangleFrame *frame, TriangleWorker *worker, const void *context,
                         int index) {
    const RenderOptions *options = &frame->rays.options;
    const TriangleView *whole = context;
    const CoreInstance *instance = &options->scene.instances[index];
    TriangleLights *lights = &frame->renderer->lights;
    TriangleObjectLight *light = &lights->on_objects[index];
    SvoReader *reader = worker->packer.tracer.reader;
    // A held thing takes the light that the eye is in, and a wall that on its top.
    CoreVec3 point = instance->is_held ? frame->rays.camera.position : middle_of(instance);
    if (instance->is_wall) point.y = svo_wall_box(instance).high.y;
    light->whole = may_show(frame, whole, instance)
                       ? svo_light_from_afar(reader, point, detail_round(frame, whole, instance))
                       : (SvoLight){.sky = 1};
    light->whole.sky = render_daylight_share(&options->scene, light->whole.sky);
    if (!core_box_is_empty(light->cells))
        light_cells(options, reader, light->cells, &lights->scratch.words[2 * light->first]);
    return true;
}

// Gives the number of their cells.
static size_t place_walls(const TriangleFrame *frame, const TriangleView *whole) {
    const RenderScene *scene = &frame->rays.options.scene;
    size_t count = 0;
    for (int i = 0; i < scene->instance_count; i++) {
        const CoreInstance *instance = &scene->instances[i];
        if (!instance->is_wall || !may_show(frame, whole, instance) ||
            detail_round(frame, whole, instance) > 0)
            continue;
        const CoreBox cells = core_box_grow(svo_wall_box(instance), 1);
        if ((double)count + core_box_volume(cells) > MOST_WALL_CELLS) continue;
        frame->renderer->lights.on_objects[i] =
            (TriangleObjectLight){.cells = cells, .first = count};
        count += (size_t)core_box_volume(cells);
    }
    return count;
}

static bool light_objects(TriangleFrame *frame, const TriangleView *whole) {
    TriangleLights *lights = &frame->renderer->lights;
    int count = frame->rays.options.scene.instance_count;
    if (count == 0) return true;
    free(lights->on_objects);
    lights->on_objects = calloc((size_t)count, sizeof *lights->on_objects);
    if (!lights->on_objects) return core_fail_out_of_memory(frame->error);
    const size_t cells = place_walls(frame, whole);
    lights->scratch.count = 0;
    // Shaders read four words at a time.
    if (cells && !triangle_pack_grow(&lights->scratch, 2 * (cells + cells % 2)))
        return core_fail_out_of_memory(frame->error);
    if (!triangle_work(frame, light_object, whole, count)) return false;
    if (cells)
        triangle_words_fill(&lights->wall_words, lights->scratch.words, lights->scratch.count);
    return true;
}

// Copies the part of a light's map that is in use to its place among the words.
static bool draw_map(TriangleFrame *frame, TriangleWorker *worker, const void *context, int index) {
    const RaycastCarriedLights *carried = context;
    const RaycastFrame *rays = &frame->rays;
    const RaycastLighter lighter = {carried, &worker->packer.tracer, &rays->reach};
    raycast_tracer_prepare(lighter.tracer, rays->reach);
    RaycastMapFinder *find_map = CORE_SIMD_PICK(rays->options.tuning.simd, raycast_carried_map);
    const RaycastShadowMap *map = find_map(&lighter, &carried->all[index]);
    uint32_t *words = frame->renderer->lights.scratch.words;
    words += words[(size_t)index * LIGHT_WORDS + MAP_START_WORD];
    for (int face = 0; face < RAYCAST_MAP_FACES; face++)
        for (int row = 0; row < map->side; row++, words += map->side)
            memcpy(words, &map->quads[face][row * RAYCAST_MAP_SIDE],
                   (size_t)map->side * sizeof *words);
    return true;
}

// See shaders/local.glsl for the words. False when out of memory.
static bool list_carried(TriangleLights *lights) {
    TrianglePack *pack = &lights->scratch;
    pack->count = 0;
    if (!triangle_pack_grow(pack, (size_t)lights->carried_count * LIGHT_WORDS)) return false;
    for (int i = 0; i < lights->carried_count; i++) {
        const RaycastCarriedLight *each = &lights->carried.all[i];
        uint32_t *words = &pack->words[(size_t)i * LIGHT_WORDS];
        memcpy(words, each->from_eye, sizeof each->from_eye);
        words[3] = core_float_bits(each->light.range);
        memcpy(words + 4, each->light.color, sizeof each->light.color);
        words[MAP_START_WORD] = (uint32_t)pack->count;
        words[MAP_START_WORD + 1] = (uint32_t)each->map_side;
        if (!triangle_pack_grow(pack, (size_t)RAYCAST_MAP_FACES *
                                          (size_t)(each->map_side * each->map_side)))
            return false;
    }
    return true;
}

// The raycaster draws their small shadow maps.
static bool place_carried(TriangleFrame *frame) {
    TriangleLights *lights = &frame->renderer->lights;
    RaycastCarriedLights *carried = &lights->carried;
    carried->maps.tree = frame->renderer->setup.tree;
    if (!raycast_carried_place(carried, &frame->rays.camera, &frame->rays.options))
        return core_fail_out_of_memory(frame->error);
    lights->carried_count = frame->probe.mirror_count ? carried->count : carried->count_in_view;
    if (lights->carried_count == 0) return true;
    if (!list_carried(lights)) return core_fail_out_of_memory(frame->error);
    if (!triangle_work(frame, draw_map, carried, lights->carried_count)) return false;
    triangle_words_fill(&lights->carried_words, lights->scratch.words, lights->scratch.count);
    return true;
}

static bool add_hot_brick(TriangleLights *lights, const SvoHotBrick *brick, double tick) {
    size_t first = lights->scratch.count;
    uint32_t *cells = triangle_pack_grow(&lights->scratch, HOT_BRICK_WORDS);
    if (!cells) return false;
    for (const SvoHotCell *cell = brick->cells; cell < brick->cells + brick->count; cell++) {
        cells[cell->index / 4] |= (uint32_t)(svo_warmth_at(&cell->warmth, tick) * 255 + 0.5)
                                  << 8 * (cell->index % 4);
        cells[HEAT_WORDS + cell->index / 32] |= (uint32_t)cell->warmth.is_cracked
                                                << cell->index % 32;
    }
    uint32_t key[3], *slots = lights->scratch.words, last = (uint32_t)lights->heat_slots - 1;
    for (int axis = 0; axis < 3; axis++)
        key[axis] = (uint32_t)(brick->origin.at[axis] >> CORE_BLOCK_LEVEL);
    size_t slot = (key[0] + 37 * key[2] + 1021 * key[1]) & last;
    while (slots[SLOT_WORDS * slot + 3]) slot = (slot + 1) & last;
    memcpy(slots + SLOT_WORDS * slot, key, sizeof key);
    slots[SLOT_WORDS * slot + 3] = (uint32_t)first;
    return true;
}

// An open hash table of bricks, and then for each a byte of heat for each cell, and a bit for
// whether it is cracked.
static bool place_heat(TriangleFrame *frame) {
    const SvoHeat *heat = frame->rays.options.scene.heat;
    TriangleLights *lights = &frame->renderer->lights;
    lights->heat_slots = 0;
    if (!heat || heat->count == 0) return true;
    for (lights->heat_slots = 4; lights->heat_slots < 4 * heat->count;) lights->heat_slots *= 2;
    lights->scratch.count = 0;
    bool has_room = triangle_pack_grow(&lights->scratch, SLOT_WORDS * (size_t)lights->heat_slots);
    for (int i = 0; i < heat->count && has_room; i++)
        has_room = add_hot_brick(lights, &heat->bricks[i], frame->rays.options.scene.tick);
    if (!has_room) return core_fail_out_of_memory(frame->error);
    triangle_words_fill(&lights->heat_words, lights->scratch.words, lights->scratch.count);
    return true;
}

static bool light_eye(TriangleFrame *frame, TriangleWorker *worker, const void *context,
                      int index) {
    (void)context, (void)index;
    RaycastFrame *rays = &frame->rays;
    render_sky_find_eye(&rays->sky, worker->packer.tracer.reader, &rays->options.scene,
                        &rays->camera);
    return true;
}

static void follow_high_roofs(TriangleRenderer *renderer) {
    const SvoTree *tree = renderer->setup.tree;
    if (renderer->lights.changes_seen != renderer->store.changes_seen)
        triangle_store_forget_light(&renderer->store, svo_light_under_high_roofs(tree));
    renderer->lights.changes_seen = renderer->store.changes_seen;
}

bool triangle_place_lights(TriangleFrame *frame, const TriangleView *whole) {
    follow_high_roofs(frame->renderer);
    return triangle_work(frame, light_eye, NULL, 1) && light_objects(frame, whole) &&
           place_carried(frame) && place_heat(frame);
}
