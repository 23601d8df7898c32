// The card for joining, in a window: over the title screen, or alone.
#ifndef APP_WINDOW_PORCH_H
#define APP_WINDOW_PORCH_H
#include "app/window/together/doorway.h"
#include "app/window/window.h"

// app_doorway_step, with the desktop's clipboard.
void app_porch_step(AppDoorway *doorway, const UiBrush *brush, const AppInput *input,
                    double seconds);

// Shows the card until the guest has arrived, or the user quits, which closes the card. Without
// `asks_again`, so does a call that ends.
bool app_porch_run(AppDoorway *doorway, AppWindow *window, bool asks_again, CoreError *error);
#endif
