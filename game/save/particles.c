// The saved form of particles.
#include "game/save/sections.h"

enum { MOST_PARTICLE_TICKS = 1000 };

void game_archive_particles(GameArchive *archive) {
    GameEffects *effects = &archive->game->effects;
    int count = game_archive_count(archive, effects->particle_count, GAME_MAX_PARTICLES);
    for (int i = 0; i < count && !archive->fault.status; i++) {
        GameParticle particle = effects->particles[i];
        particle.kind =
            (GameParticleKind)game_archive_integer(archive, particle.kind, 0, GAME_TRACER);
        game_archive_vector(archive, &particle.position, GAME_ARCHIVE_FAR);
        game_archive_vector(archive, &particle.velocity, GAME_ARCHIVE_FAR);
        game_archive_real(archive, &particle.size, GAME_MAX_BODY_SIZE);
        particle.color = (uint32_t)game_archive_integer(archive, particle.color, 0, 0xffffff);
        particle.life =
            (int32_t)game_archive_integer(archive, particle.life, 1, MOST_PARTICLE_TICKS);
        particle.age = (int32_t)game_archive_integer(archive, particle.age, 0, particle.life);
        particle.spin = (int32_t)game_archive_integer(archive, particle.spin, 0, 360);
        if (!archive->is_reading || archive->fault.status) continue;
        particle.last_position = particle.position;
        effects->particles[effects->particle_count++] = particle;
    }
}
