// --view: where the camera stands, by a name, by two angles, or as the model's file has saved.
#ifndef APP_OPTIONS_VANTAGE_H
#define APP_OPTIONS_VANTAGE_H
#include "app/options/command.h"

typedef struct {
    const char *text; // NULL if it was not given.
    bool has_angles, is_named;
    double azimuth, elevation;
} AppVantage;

void app_add_vantage(AppCommand *command, AppVantage *vantage);
// A file's own view outranks ours of the same name. Ours have parallel rays, unless the framing has
// a `fov`.
bool app_apply_vantage(const AppVantage *vantage, const VxkWorld *world, VxkFraming *framing,
                       VxkError *error);
bool app_is_framed_whole(VxkBox box); // As a landscape's cutaway. False for none.
#endif
