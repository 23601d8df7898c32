// What a scene is known by: its own file, and the text that it includes from its folder.
#ifndef ENGINE_SAVES_CONTENTS_H
#define ENGINE_SAVES_CONTENTS_H
#include "svo/world/world.h"

typedef struct {
    CoreBytes own;
    CoreBytes whole; // Its text, and then that of each included file. Empty if it has none.
} EngineContents;

// The text need not parse, and an included file that cannot be read is passed over. Free the
// contents in any case.
bool engine_read_contents(const char *scene_path, EngineContents *contents, CoreError *error);
bool engine_read_saved_contents(SvoWorld *world, EngineContents *contents, CoreError *error);
void engine_contents_free(EngineContents *contents);
#endif
