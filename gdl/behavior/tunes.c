#include "gdl/behavior/tunes.h"

#include <string.h>

const char *const gdl_tune_names[GDL_TUNE_COUNT + 1] = {
    [GDL_TUNE_MEADOW] = "Meadow", [GDL_TUNE_NIGHT] = "Night", [GDL_TUNE_MARCH] = "March",
    [GDL_TUNE_FORGE] = "Forge",   [GDL_TUNE_STARS] = "Stars",
};

int gdl_find_tune(const char *name) {
    for (int i = 0; i < GDL_TUNE_COUNT; i++)
        if (strcmp(name, gdl_tune_names[i]) == 0) return i;
    return -1;
}
