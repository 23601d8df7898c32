// Opens, plays and draws scenes as the commands do, but as briefly as can be.
#ifndef TESTS_FUZZ_SCENES_H
#define TESTS_FUZZ_SCENES_H
#include "engine/scene/edit_script.h"
#include "engine/session/session.h"

#define FUZZ_PLAYGROUND "playground.gdl"

EngineSceneOptions fuzz_scene_options(const char *path); // It is never saved.
EngineScene *fuzz_open_playground(void);
void fuzz_write_scenes(void); // The playground and hut.vox, in the working directory.
void fuzz_write_utf16(const char *path, const char *ascii);

bool fuzz_draw(const EngineScene *scene, CoreCamera camera, RenderOptions options,
               CoreError *error);
// Plays, draws what the player sees, and checks that the game's save loads and is then the same.
bool fuzz_play(EngineScene *scene, const EngineGameOptions *options, int ticks, CoreError *error);

// False for an edit that may rightly take seconds, or that names a file in another folder.
bool fuzz_is_edit_modest(const EngineScriptLine *line);
#endif
