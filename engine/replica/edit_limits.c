#include "engine/replica/edit_limits.h"

#include "engine/scene/edit_script.h"
#include "game/input.h"

#include <stdio.h>

const char *engine_guest_line(const char *line) {
    const size_t length = strlen("and");
    return strncmp(line, "and", length) == 0 && (line[length] == ' ' || line[length] == '\t')
               ? line + length + 1
               : line;
}

bool engine_measure_guest_edit(EngineScene *scene, const char *line, double *cells,
                               CoreError *error) {
    char text[GAME_MAX_INPUT_TEXT_BYTES + 1];
    EngineScriptLine parsed;
    (void)snprintf(text, sizeof text, "%s", line);
    if (engine_script_line_stamp(text))
        return core_fail(error, "only the host can stamp, since that reads a file");
    (void)snprintf(text, sizeof text, "%s", line);
    const bool is_redo = strcmp(line, "redo") == 0;
    if (!is_redo && !engine_parse_script_line(scene, text, &parsed, error)) return false;
    if (is_redo || parsed.kind != ENGINE_LINE_EDIT || parsed.edit.kind == SVO_EDIT_STAMP)
        return core_fail(
            error, "a guest can only set, box, sphere and revert, since all share one history");
    const SvoEdit *edit = &parsed.edit;
    *cells = 1;
    for (int axis = 0; axis < 3; axis++) {
        const double side = edit->kind == SVO_EDIT_SPHERE
                                ? 2 * edit->radius + 1
                                : (double)edit->box.high.at[axis] - edit->box.low.at[axis];
        *cells *= side <= ENGINE_LONGEST_GUEST_EDIT ? side : INFINITY;
    }
    return (*cells >= 0 && *cells <= ENGINE_MOST_GUEST_CELLS) ||
           core_fail(error, "a guest's edit spans at most %d cells, and %d along an axis",
                     ENGINE_MOST_GUEST_CELLS, ENGINE_LONGEST_GUEST_EDIT);
}
