// The saved form of fixtures, hidden parts and particles.
#include "game/save/archive.h"

#include <stdlib.h>

#define FAR 1e15 // Past any position or speed, and far from overflow.

enum { MOST_PARTICLE_TICKS = 1000 };

// For the objects that `has` something. What belonged to one that is gone is read into a spare.
static void archive_some(GameArchive *archive, bool (*has)(const GameObject *),
                         void (*archive_one)(GameArchive *, GameObject *)) {
    const GameObjects *objects = &archive->game->objects;
    int count = 0;
    for (int i = 0; i < objects->count; i++) count += has(objects->at[i]);
    count = game_archive_count(archive, count, GAME_MAX_OBJECTS);
    for (int i = 0, next = 0; i < count && !archive->fault; i++) {
        while (!archive->is_reading && !has(objects->at[next])) next++;
        GameId id = archive->is_reading ? (GameId){0} : objects->at[next++]->id;
        game_archive_id(archive, &id);
        GameObject spare = {0}, *object = game_find(archive->game, id);
        archive_one(archive, object ? object : &spare);
        free(spare.fixture);
    }
}

static bool has_fixture(const GameObject *object) { return object->fixture != NULL; }

static bool is_possible(CoreBox box) {
    if (core_box_is_empty(box) || !core_box_equal(core_box_intersect(box, core_box_world()), box))
        return false;
    double volume = 1;
    for (int axis = 0; axis < 3; axis++) volume *= (double)box.high.at[axis] - box.low.at[axis];
    return volume <= GAME_MAX_FIXTURE_CELLS;
}

static void archive_fixture(GameArchive *archive, GameObject *object) {
    GameFixture fixture = object->fixture ? *object->fixture : (GameFixture){0};
    game_archive_cell(archive, &fixture.box.low);
    game_archive_cell(archive, &fixture.box.high);
    for (size_t i = 0; i < CORE_COUNT(fixture.owned); i++)
        fixture.owned[i] = game_archive_bits(archive, fixture.owned[i]);
    game_archive_flag(archive, &fixture.is_cells);
    game_archive_flag(archive, &fixture.is_broken);
    game_archive_tick(archive, &fixture.next_use);
    game_archive_require(archive, is_possible(fixture.box), "an object's cells are impossible");
    if (!archive->is_reading || archive->fault) return;
    if (!object->fixture) object->fixture = malloc(sizeof fixture);
    if (object->fixture) *object->fixture = fixture;
    game_archive_has_memory(archive, object->fixture != NULL);
}

void game_archive_fixtures(GameArchive *archive) {
    archive_some(archive, has_fixture, archive_fixture);
}

static bool has_hidden_parts(const GameObject *object) { return object->hidden_parts != 0; }

static void archive_parts(GameArchive *archive, GameObject *object) {
    uint64_t parts = game_archive_bits(archive, object->hidden_parts);
    if (archive->is_reading) object->hidden_parts = parts;
}

void game_archive_hidden_parts(GameArchive *archive) {
    archive_some(archive, has_hidden_parts, archive_parts);
}

void game_archive_particles(GameArchive *archive) {
    GameEffects *effects = &archive->game->effects;
    int count = game_archive_count(archive, effects->particle_count, GAME_MAX_PARTICLES);
    for (int i = 0; i < count && !archive->fault; i++) {
        GameParticle particle = effects->particles[i];
        particle.kind =
            (GameParticleKind)game_archive_integer(archive, particle.kind, 0, GAME_TRACER);
        game_archive_vector(archive, &particle.position, FAR);
        game_archive_vector(archive, &particle.velocity, FAR);
        game_archive_real(archive, &particle.size, GAME_MAX_BODY_SIZE);
        particle.color = (uint32_t)game_archive_integer(archive, particle.color, 0, 0xffffff);
        particle.life =
            (int32_t)game_archive_integer(archive, particle.life, 1, MOST_PARTICLE_TICKS);
        particle.age = (int32_t)game_archive_integer(archive, particle.age, 0, particle.life);
        particle.spin = (int32_t)game_archive_integer(archive, particle.spin, 0, 360);
        if (!archive->is_reading || archive->fault) continue;
        particle.last_position = particle.position;
        effects->particles[effects->particle_count++] = particle;
    }
}
