// In a text or a tooltip, "{Inventory:I}" stands for the key of the control Inventory. Only a
// window knows what its player has bound, so elsewhere it shows as "I".
#ifndef CORE_BASE_WIDGET_KEYS_H
#define CORE_BASE_WIDGET_KEYS_H
#include "core/base/widgets.h"

typedef struct {
    // May be NULL. Gives NULL for a control that has no key, and else a text that lasts until the
    // next call.
    const char *(*name)(void *context, const char *control);
    void *context;
} CoreKeyNamer;

// Gives `list` if it mentions no key, or memory is short. Otherwise it fills `copy`, and gives
// that.
const CoreWidgets *core_widgets_with_keys(const CoreWidgets *list, CoreKeyNamer namer,
                                          CoreWidgets *copy);
#endif
