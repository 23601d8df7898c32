// Makes particles, and moves them.
#include "game/effects/effects.h"

#define SIGHT 160.0        // Further off, a particle is less than a pixel.
#define TRACER_SPEED 110.0 // Slow enough to follow.
#define BOUNCE 0.35
#define GRIP 0.6 // The share of its speed that is left after it meets a cell.

enum { LEAST_TRACER_TICKS = 4, MOST_TRACER_TICKS = 60, EVICTION_CHOICES = 4 };

typedef struct {
    double size, seconds;
    double weight; // Scales gravity.
    double drag;   // The share of its speed that it loses in a tick.
    double lift;   // How much it is thrown upwards.
    double shades; // How much particles differ in brightness.
} Nature;

static const Nature natures[] = {
    [GAME_CHIP] = {0.13, 1.1, 1, 0.01, 0.6, 0.2},
    [GAME_PUFF] = {0.22, 0.9, -0.12, 0.07, 0.15, 0.07},
    [GAME_SPARK] = {0.03, 0.5, 0.6, 0.03, 0.3, 0},
    [GAME_FLAME] = {0.22, 0.55, -0.3, 0.09, 0.15, 0.25},
    [GAME_TRACER] = {0.04, 0, 0, 0, 0, 0},
};

CoreVec3 game_onlooker(const Game *game, CoreVec3 point) {
    const GameObject *player = game_nearest_player(game, point);
    return player ? game_eye(player) : game_current(game)->definition->spawn_point;
}

double game_effect_chance(Game *game, double low, double high) {
    uint64_t tick = core_mix64(game->machine.seed ^ core_mix64((uint64_t)game->machine.tick));
    return low + (high - low) * (double)(core_mix64(tick + ++game->effects.draws) >> 11) * 0x1p-53;
}

static CoreVec3 any_direction(Game *game) {
    double y = game_effect_chance(game, -1, 1), level = sqrt(1 - y * y);
    double degrees = game_effect_chance(game, 0, 360);
    return core_vec3(level * core_cos_degrees(degrees), y, level * core_sin_degrees(degrees));
}

// Once there is no room, it takes the place of the most nearly spent of a few.
static void add(Game *game, GameParticle particle) {
    GameEffects *effects = &game->effects;
    GameParticle *place = NULL;
    if (effects->particle_count < GAME_MAX_PARTICLES) {
        effects->particles[effects->particle_count++] = particle;
        return;
    }
    for (int i = 0; i < EVICTION_CHOICES; i++) {
        int index = (int)game_effect_chance(game, 0, GAME_MAX_PARTICLES) % GAME_MAX_PARTICLES;
        GameParticle *other = &effects->particles[index];
        if (!place || other->life - other->age < place->life - place->age) place = other;
    }
    *place = particle;
}

static bool is_in_sight(const Game *game, CoreVec3 point) {
    const GameObject *player = game_nearest_player(game, point);
    return core_is_in_world(point) &&
           (!player || core_vec3_length(core_vec3_subtract(point, player->position)) <= SIGHT);
}

static uint32_t shaded(uint32_t color, double brightness) {
    uint32_t result = 0;
    for (int shift = 0; shift < 24; shift += 8)
        result |= (uint32_t)fmin((color >> shift & 255) * brightness, 255) << shift;
    return result;
}

void game_spray(Game *game, GameSpray spray) {
    const Nature *nature = &natures[spray.kind];
    if (!is_in_sight(game, spray.position) ||
        !GAME_ALLOWS_EFFECT(game, GAME_EFFECT_SPRAY, .spray = spray))
        return;
    for (int i = 0; i < core_min(spray.count, GAME_MAX_SPRAY); i++) {
        GameParticle particle = {.kind = spray.kind};
        CoreVec3 direction = any_direction(game);
        double reach = game_effect_chance(game, 0.3, 1);
        particle.position = particle.last_position =
            core_vec3_add(spray.position, core_vec3_scale(direction, spray.spread * reach));
        direction.y += nature->lift;
        particle.velocity = core_vec3_scale(direction, spray.speed * reach);
        particle.size = nature->size * spray.scale * game_effect_chance(game, 0.6, 1.3);
        particle.color = shaded(spray.color, 1 + nature->shades * game_effect_chance(game, -1, 1));
        particle.life =
            (int32_t)(nature->seconds * GAME_TICKS_PER_SECOND * game_effect_chance(game, 0.6, 1.2));
        particle.spin = (int32_t)game_effect_chance(game, 0, 360);
        add(game, particle);
    }
}

void game_add_tracer(Game *game, CoreVec3 from, CoreVec3 to, uint32_t color) {
    CoreVec3 way = core_vec3_subtract(to, from);
    if (!is_in_sight(game, from) && !is_in_sight(game, to)) return;
    if (!GAME_ALLOWS_EFFECT(game, GAME_EFFECT_TRACER, .spray = {.position = from, .color = color},
                            .end = to))
        return;
    double ticks =
        core_clamp_real(ceil(core_vec3_length(way) / TRACER_SPEED * GAME_TICKS_PER_SECOND),
                        LEAST_TRACER_TICKS, MOST_TRACER_TICKS);
    add(game,
        (GameParticle){GAME_TRACER, from, from, core_vec3_scale(way, GAME_TICKS_PER_SECOND / ticks),
                       natures[GAME_TRACER].size, color, .life = (int32_t)ticks});
}

// Cubes are read only as it crosses into one. It is free to leave one that it started in.
static void move_along(Game *game, GameParticle *particle, int axis) {
    double step = particle->velocity.at[axis] / GAME_TICKS_PER_SECOND;
    double *at = &particle->position.at[axis];
    if (particle->kind != GAME_TRACER &&
        (floor(*at + step) != floor(*at) || game_terrain_has_relief(game->terrain))) {
        CoreVec3 next = particle->position;
        next.at[axis] += step;
        if (game_is_solid_at(game->terrain, next) &&
            !game_is_solid_at(game->terrain, particle->position)) {
            particle->velocity = core_vec3_scale(particle->velocity, GRIP);
            particle->velocity.at[axis] *= -BOUNCE / GRIP;
            return;
        }
    }
    *at += step;
}

void game_move_particles(Game *game) {
    GameEffects *effects = &game->effects;
    double fall = core_clamp_real(game_gravity(game), -GAME_MAX_SPEED, GAME_MAX_SPEED) /
                  GAME_TICKS_PER_SECOND;
    int count = 0;
    for (int i = 0; i < effects->particle_count; i++) {
        GameParticle particle = effects->particles[i];
        const Nature *nature = &natures[particle.kind];
        if (++particle.age > particle.life) continue;
        particle.last_position = particle.position;
        particle.velocity = core_vec3_scale(particle.velocity, 1 - nature->drag);
        particle.velocity.y -= nature->weight * fall;
        for (int axis = 0; axis < 3; axis++) move_along(game, &particle, axis);
        effects->particles[count++] = particle;
    }
    effects->particle_count = count;
}
