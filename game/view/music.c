#include "game/view/music.h"

#include "game/state/state.h"
#include "gdl/syntax/face.h"

static const char *music_of(const GameObject *object) {
    for (int i = 0; i < object->attributes.count; i++) {
        const GameAttribute *attribute = &object->attributes.at[i];
        if (attribute->value.type == GDL_TYPE_STRING &&
            strcmp(attribute->name->text, GDL_MUSIC_ATTRIBUTE) == 0)
            return attribute->value.string->text;
    }
    return NULL;
}

const char *game_music(const Game *game, int player) {
    const GamePlayer *listener = game_find_player(game, player);
    const GdlFace *face = gdl_game_face(game->options.definition);
    const char *music = listener && listener->object ? music_of(listener->object) : NULL;
    int level = listener && listener->level >= 0 ? listener->level : game->level;
    if (!music) music = music_of(&game->levels[level].self);
    if (!music && face) music = face->music.string;
    return music ? music : "";
}
