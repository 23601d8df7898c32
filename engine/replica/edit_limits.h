// Which of an editor's lines a guest may send. The guest asks too, so that it can say why not.
#ifndef ENGINE_REPLICA_EDIT_LIMITS_H
#define ENGINE_REPLICA_EDIT_LIMITS_H
#include "engine/scene/world.h"

// Of an edit's box. Each cell may also set off handlers, flow and collapse.
enum { ENGINE_MOST_GUEST_CELLS = 1 << 20, ENGINE_LONGEST_GUEST_EDIT = 1024 };

// Without an "and" before it: each of a guest's lines is a step, since others' may come between.
const char *engine_guest_line(const char *line);
// Of such a line. Fails for what a guest may never do, even with the right to edit.
bool engine_measure_guest_edit(EngineScene *scene, const char *line, double *cells,
                               CoreError *error);
#endif
