#include "game/replica/guest/echoes.h"

#include "game/replica/forms/protocol.h"

enum { LATEST_ECHO_TICKS = 15, ECHO_DISTANCE = 3 };

static void drop(GameEchoes *echoes, int place) {
    memmove(&echoes->at[place], &echoes->at[place + 1],
            (size_t)(--echoes->count - place) * sizeof *echoes->at);
}

void game_echoes_add(GameEchoes *echoes, const GameEffect *effect, int64_t input) {
    if (effect->kind == GAME_EFFECT_SPRAY && effect->spray.count <= 0) return;
    if (echoes->count == GAME_MAX_ECHOES) drop(echoes, 0);
    echoes->at[echoes->count].effect = *effect;
    echoes->at[echoes->count++].input = input;
}

void game_echoes_forget(GameEchoes *echoes, int64_t played) {
    while (echoes->count && echoes->at[0].input + LATEST_ECHO_TICKS < played) drop(echoes, 0);
}

static bool is_echo(const GameEffect *a, const GameEffect *b) {
    const CoreVec3 gap = core_vec3_subtract(game_effect_position(a), game_effect_position(b));
    if (a->kind != b->kind || core_vec3_length(gap) > ECHO_DISTANCE) return false;
    return a->kind == GAME_EFFECT_SOUND
               ? a->sound.number == b->sound.number &&
                     a->sound.source.number == b->sound.source.number
               : a->spray.kind == b->spray.kind && a->spray.color == b->spray.color;
}

static void make(Game *game, GameEffect *effect) {
    if (effect->kind == GAME_EFFECT_SPRAY) {
        game_spray(game, effect->spray);
    } else if (effect->kind == GAME_EFFECT_TRACER) {
        game_add_tracer(game, effect->spray.position, effect->end, effect->spray.color);
    } else if (!effect->sound.file || effect->sound.file->bytes) {
        const GameObject *source = game_find_by_number(game, effect->sound.source.number);
        effect->sound.source = source ? source->id : (GameId){0};
        game_make_sound(game, effect->sound);
    }
}

void game_echoes_read(GameEchoes *echoes, GameArchive *archive, CoreCell anchor) {
    GameArchive effects = game_archive_reader(
        archive->game, game_archive_run(archive, (CoreBytes){0}, GAME_MAX_DATAGRAM_BYTES));
    while (game_unread(&effects)) {
        GameEffect effect = {0};
        game_archive_effect(&effects, &effect, anchor);
        int place = 0;
        while (place < echoes->count && !is_echo(&echoes->at[place].effect, &effect)) place++;
        if (place < echoes->count)
            drop(echoes, place);
        else if (!effects.fault.status)
            make(archive->game, &effect);
    }
    game_archive_adopt(archive, &effects);
}
