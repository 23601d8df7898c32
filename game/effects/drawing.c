// Particles as instances: cubes that tumble, and glowing rods that point the way they fly.
#include "game/effects/effects.h"

#define GLOW 2.5f
#define TUMBLE 8.0          // Degrees a tick, at first.
#define LEAST_SHADOW 0.15   // The shadows of smaller ones would cost more than they show.
#define CLEAR_OF_EYE 1.5    // Nearer ones shrink, or they would fill the view.
#define CELLS_PER_SPEED 1.4 // Of a spark's rod, for each cell a second.

// Colours are rounded to four bits a channel, so that particles cannot fill the palette.
enum { COLOR_KEYS = 1 << 12, LONGEST_ROD = 64, ROD_LENGTHS = 7 };

struct GameParticleModel {
    CoreMaterialId cells[LONGEST_ROD];
    CoreGrid rods[ROD_LENGTHS]; // Rod n is 2^n cells long, so the first is a cube.
};

static bool glows(GameParticleKind kind) { return kind != GAME_CHIP && kind != GAME_PUFF; }

// NULL when out of memory. With a full palette, its cells are air.
static const GameParticleModel *model_of(Game *game, uint32_t color, bool is_glowing) {
    GameEffects *effects = &game->effects;
    if (!effects->models)
        effects->models = (GameParticleModel **)core_arena_push(
            &game->catalog.arena, 2 * (size_t)COLOR_KEYS, sizeof(GameParticleModel *));
    if (!effects->models) return NULL;
    CoreMaterial material = {.glow = is_glowing ? GLOW : 0};
    uint32_t key = is_glowing;
    for (int shift = 16; shift >= 0; shift -= 8) {
        uint32_t digit = ((color >> shift & 255) + 8) / 17;
        key = key << 4 | digit;
        material.color |= digit * 17 << shift;
    }
    if (effects->models[key]) return effects->models[key];
    GameParticleModel *model = core_arena_push(&game->catalog.arena, 1, sizeof *model);
    CoreMaterialId id = CORE_AIR;
    CoreError error;
    if (!model) return NULL;
    if (!core_palette_add(game->options.palette, &material, &id, &error)) id = CORE_AIR;
    for (int i = 0; i < LONGEST_ROD; i++) model->cells[i] = id;
    for (int i = 0; i < ROD_LENGTHS; i++)
        model->rods[i] = (CoreGrid){{.high = core_cell(1, 1, 1 << i)}, model->cells};
    return effects->models[key] = model;
}

// `time` runs from 0 to 1.
static double size_at(const GameParticle *particle, double time) {
    switch (particle->kind) {
    case GAME_TRACER:
        return particle->size;
    case GAME_PUFF:
    case GAME_FLAME:
        return particle->size * fmin(0.5 + 4 * time, 1) * (1 - time * time);
    default:
        return particle->size * fmin(3 * (1 - time), 1);
    }
}

// A tracer never reaches back past its start.
static int rod_for(const GameParticle *particle, double age) {
    double speed = core_vec3_length(particle->velocity), cells = 0;
    if (particle->kind == GAME_SPARK) cells = 1 + speed * CELLS_PER_SPEED;
    if (particle->kind == GAME_TRACER) cells = speed * age / GAME_TICKS_PER_SECOND / particle->size;
    int rod = 0;
    while (rod + 1 < ROD_LENGTHS && 2 << rod <= cells) rod++;
    return rod;
}

static CoreInstance instance_of(const GameParticle *particle, const CoreGrid *model, CoreVec3 point,
                                double size, double age) {
    // It turns ever more slowly, so a chip comes to rest.
    double turn = particle->spin + TUMBLE * age * (1 - age / (2.0 * particle->life));
    bool is_rod = model->box.high.z > 1;
    CoreVec3 along =
        is_rod ? particle->velocity : core_vec3_from_angles(turn, 7.0 * particle->spin + turn);
    CoreCamera frame = core_camera_towards(point, along, 0);
    CoreInstance instance = {
        .model = model,
        .is_shadowless = glows(particle->kind) || particle->size < LEAST_SHADOW,
        .axes = {core_vec3_scale(frame.right, size), core_vec3_scale(frame.up, size),
                 core_vec3_scale(frame.forward, -size)}};
    CoreVec3 diagonal =
        core_vec3_add(instance.axes[0], core_vec3_add(instance.axes[1], instance.axes[2]));
    instance.origin = core_vec3_subtract(point, core_vec3_scale(diagonal, 0.5));
    // Its position is what meets the ground.
    if (particle->kind == GAME_CHIP) instance.origin.y += size / 2;
    return instance;
}

bool game_draw_particles(Game *game, const GameObject *viewer, double blend, bool is_first_person) {
    CoreVec3 eye = viewer ? game_eye(viewer) : game_onlooker(game, game_level(game)->spawn_point);
    // Nothing moves after the end, and they would hang in the air.
    for (int i = 0; game->outcome == GAME_UNDECIDED && i < game->effects.particle_count; i++) {
        const GameParticle *particle = &game->effects.particles[i];
        CoreVec3 step = core_vec3_subtract(particle->position, particle->last_position);
        CoreVec3 point = core_vec3_add(particle->last_position, core_vec3_scale(step, blend));
        double age = fmax(particle->age - 1 + blend, 0),
               size = size_at(particle, age / particle->life);
        if (is_first_person && particle->kind != GAME_TRACER)
            size *= fmin(core_vec3_length(core_vec3_subtract(point, eye)) / CLEAR_OF_EYE, 1);
        if (size < 0x1p-8) continue;
        const GameParticleModel *model = model_of(game, particle->color, glows(particle->kind));
        if (!model || !CORE_APPEND(game->view.instances,
                                   instance_of(particle, &model->rods[rod_for(particle, age)],
                                               point, size, age)))
            return false;
    }
    return true;
}
