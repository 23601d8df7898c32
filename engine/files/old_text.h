// A world of format 1 holds a game's text as it was saved: in UTF-8, UTF-16, UTF-32 or
// Windows-1252, with nothing to say which. Its migration makes all of it UTF-8.
#ifndef ENGINE_FILES_OLD_TEXT_H
#define ENGINE_FILES_OLD_TEXT_H
#include "svo/world/world.h"

// Stages the converted text, so a reader sees it too. Does nothing to a world that has migrated.
bool engine_migrate_text(SvoWorld *world, CoreError *error);
// One file, read as the version that wrote format 1 read it. Free `utf8` in any case.
bool engine_convert_old_text(CoreBytes old, CoreBytes *utf8, CoreError *error);
#endif
