// The options that light a picture, and those of its lens.
#ifndef APP_OPTIONS_STUDIO_H
#define APP_OPTIONS_STUDIO_H
#include "app/options/command.h"

// As typed: app_was_given says if a field counts.
typedef struct {
    VxkLighting lighting;
    double exposure, aperture, focus, bloom;
    bool is_unbiased;
} AppStudioOptions;

void app_add_studio(AppCommand *command, AppStudioOptions *options);
// Prints what the backend cannot do.
AppStatus app_check_studio(const AppCommand *command, const AppStudioOptions *options,
                           VxkBackend backend);
// Puts what was typed in place of what the view has, or prints why not.
AppStatus app_settle_studio(const AppCommand *command, const AppStudioOptions *options,
                            bool is_model, VxkView *view);
#endif
