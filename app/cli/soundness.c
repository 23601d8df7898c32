#include "app/cli/soundness.h"

#include "app/sound/decoder.h"
#include "app/terminal/host.h"
#include "app/window/game/keymap_file.h"

#include <stdlib.h>

// Some limits show only when a landscape is compiled. Levels may share one, and its errors.
static bool compile_landscapes(EngineScene *scene) {
    const GdlGame *game = engine_scene_game(scene);
    bool are_sound = true;
    for (int i = 0; i < gdl_game_level_count(game); i++) {
        const GdlLevel *level = gdl_game_level(game, i);
        int first_user = 0;
        while (gdl_game_level(game, first_user)->landscape != level->landscape) first_user++;
        if (first_user == i && !engine_scene_enter_level(scene, level)) are_sound = false;
    }
    return are_sound;
}

// By the decoder that `play` uses.
static bool decode_sounds(const GdlSoundFiles *sounds) {
    CoreError error;
    bool are_sound = true;
    for (int i = 0; i < sounds->count; i++) {
        const GdlSoundFile *file = &sounds->files[i];
        if (!file->bytes) continue;
        AppSamples samples = app_decode_sound(file, &error);
        if (!samples.at)
            app_error("%s: cannot be played: %s (" GDL_SOUND_FORMATS ")", file->name,
                      error.message);
        are_sound &= samples.at != NULL;
        free(samples.at);
    }
    return are_sound;
}

bool app_is_game_sound(EngineScene *scene) {
    bool has_sound_land = compile_landscapes(scene);
    AppKeymap keymap;
    app_keymap_start(&keymap);
    bool has_sound_keys = app_keymap_preset(&keymap, engine_scene_game(scene));
    app_keymap_warn_of_unread(&keymap, engine_scene_game(scene));
    return decode_sounds(gdl_game_sounds(engine_scene_game(scene))) && has_sound_land &&
           has_sound_keys;
}
