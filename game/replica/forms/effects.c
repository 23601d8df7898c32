#include "game/replica/forms/effects.h"

enum { POSITION_STEPS = 16, EVERYWHERE = -1, MOST_SPREAD = 64, MOST_SCALE = 16 };

static double archive_amount(GameArchive *archive, double amount, double steps, double most) {
    return fmax(game_archive_rounded(archive, amount, steps, most), 0);
}

static void archive_sound(GameArchive *archive, GameSound *sound, CoreCell anchor) {
    const GdlSoundFiles *own = gdl_game_sounds(archive->game->options.definition);
    sound->number =
        (int)game_archive_integer(archive, sound->number, 0, GDL_BUILT_IN_SOUNDS + own->count - 1);
    if (sound->number >= GDL_BUILT_IN_SOUNDS)
        sound->file = &own->files[sound->number - GDL_BUILT_IN_SOUNDS];
    const int64_t source = game_archive_integer(
        archive, sound->is_everywhere ? EVERYWHERE : (int64_t)sound->source.number, EVERYWHERE,
        UINT32_MAX);
    sound->is_everywhere = source == EVERYWHERE;
    if (!sound->is_everywhere) {
        sound->source.number = (uint32_t)source;
        sound->position = game_archive_point(archive, sound->position, anchor, POSITION_STEPS);
    }
    sound->pitch = 1 + game_archive_rounded(archive, sound->pitch - 1, 256, GDL_MOST_PITCH);
    sound->volume = archive_amount(archive, sound->volume, 50, GDL_MOST_VOLUME);
}

static void archive_spray(GameArchive *archive, GameSpray *spray) {
    spray->kind = (GameParticleKind)game_archive_integer(archive, spray->kind, 0, GAME_FLAME);
    spray->count = (int)game_archive_integer(archive, core_min(spray->count, GAME_MAX_SPRAY), 0,
                                             GAME_MAX_SPRAY);
    spray->speed = archive_amount(archive, spray->speed, 4, GAME_MAX_PARTICLE_SPEED);
    spray->spread = archive_amount(archive, spray->spread, 100, MOST_SPREAD);
    spray->scale = archive_amount(archive, spray->scale, 20, MOST_SCALE);
}

void game_archive_effect(GameArchive *archive, GameEffect *effect, CoreCell anchor) {
    effect->kind =
        (GameEffectKind)game_archive_integer(archive, effect->kind, 0, GAME_EFFECT_TRACER);
    if (effect->kind == GAME_EFFECT_SOUND) {
        archive_sound(archive, &effect->sound, anchor);
        return;
    }
    GameSpray *spray = &effect->spray;
    spray->position = game_archive_point(archive, spray->position, anchor, POSITION_STEPS);
    spray->color = (uint32_t)game_archive_integer(archive, spray->color, 0, 0xffffff);
    if (effect->kind == GAME_EFFECT_SPRAY)
        archive_spray(archive, spray);
    else
        effect->end = game_archive_point(archive, effect->end, anchor, POSITION_STEPS);
}
