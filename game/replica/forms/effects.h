// Sounds, sprays and tracers, as they travel.
#ifndef GAME_REPLICA_FORMS_EFFECTS_H
#define GAME_REPLICA_FORMS_EFFECTS_H
#include "game/effects/effects.h"
#include "game/replica/forms/codec.h"

static inline CoreVec3 game_effect_position(const GameEffect *effect) {
    return effect->kind == GAME_EFFECT_SOUND ? effect->sound.position : effect->spray.position;
}

// Of a sound's source, only the number travels. Read into {0}.
void game_archive_effect(GameArchive *archive, GameEffect *effect, CoreCell anchor);
#endif
