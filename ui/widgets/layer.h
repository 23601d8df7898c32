// A kept picture of a list of widgets. Only the widgets that have changed are drawn again, so most
// frames cost no more than laying it over the game.
#ifndef UI_WIDGETS_LAYER_H
#define UI_WIDGETS_LAYER_H
#include "ui/widgets/look.h"

typedef struct {
    uint64_t signature;
    UiArea bounds;
} UiTrace;

// Starts as {0}.
typedef struct {
    UiSurface surface;
    uint8_t *tiles;  // Whether each is clear, solid or neither.
    UiTrace *traces; // Of each widget as it was drawn.
    int count, capacity;
    uint64_t backdrop;
    bool is_sound;        // Clear it when the icons change.
    int64_t drawn_pixels; // So far.
} UiLayer;

// Brings it up to date, at the size of the brush's picture. False when out of memory.
bool ui_layer_update(UiLayer *layer, const UiBrush *brush, const UiScene *scene);
void ui_layer_show(const UiLayer *layer, const UiSurface *surface, int threads); // Of its size.
void ui_layer_free(UiLayer *layer);
#endif
