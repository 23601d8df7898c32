#include "game/effects/sounds.h"

#include "game/effects/effects.h"

#define FULL_VOLUME_REACH 5.0 // Beyond it, loudness falls with the distance,
#define EARSHOT 80.0          // and fades to nothing here.
#define MERGING_DISTANCE 4.0  // Copies of a sound this near each other would only add up to a din.

GameSounds game_sounds(const Game *game) {
    return (GameSounds){game->effects.sounds, game->effects.sound_count};
}

static double distance_between(CoreVec3 a, CoreVec3 b) {
    return core_vec3_length(core_vec3_subtract(a, b));
}

double game_loudness(const GameSound *sound, CoreVec3 ears) {
    double close_by = fmin(sound->volume, 1);
    if (sound->is_everywhere) return close_by;
    double distance = distance_between(sound->position, ears) / fmax(sound->volume, 1);
    return close_by * FULL_VOLUME_REACH / fmax(distance, FULL_VOLUME_REACH) *
           fmax(1 - distance / EARSHOT, 0);
}

static bool merges_with(const GameSound *a, const GameSound *b) {
    return a->number == b->number && a->is_everywhere == b->is_everywhere &&
           fabs(a->pitch / b->pitch - 1) < GAME_PITCH_SPREAD &&
           (a->is_everywhere || distance_between(a->position, b->position) < MERGING_DISTANCE);
}

static double loudness_for_nearest(const Game *game, const GameSound *sound) {
    return game_loudness(sound, game_onlooker(game, sound->position));
}

void game_make_sound(Game *game, GameSound sound) {
    GameEffects *effects = &game->effects;
    sound.pitch = core_clamp_real(sound.pitch, GDL_LEAST_PITCH, GDL_MOST_PITCH);
    sound.volume = core_clamp_real(sound.volume, 0, GDL_MOST_VOLUME);
    if (!GAME_ALLOWS_EFFECT(game, GAME_EFFECT_SOUND, .sound = sound)) return;
    double loudness = loudness_for_nearest(game, &sound), least = loudness;
    if (!(loudness > 0)) return;
    GameSound *rival = NULL;
    for (int i = 0; i < effects->sound_count; i++) {
        GameSound *other = &effects->sounds[i];
        double others = loudness_for_nearest(game, other);
        if (merges_with(other, &sound)) {
            if (others < loudness) *other = sound;
            return;
        }
        if (others >= least) continue;
        least = others;
        rival = other;
    }
    if (effects->sound_count < GAME_MAX_SOUNDS) rival = &effects->sounds[effects->sound_count++];
    if (rival) *rival = sound;
}
