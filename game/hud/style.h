// How the things of one name on a HUD are placed and drawn.
#ifndef GAME_HUD_STYLE_H
#define GAME_HUD_STYLE_H
#include <stdbool.h>
#include <stdint.h>

// Saves hold these numbers.
typedef enum {
    GAME_STYLE_ANCHOR, // A CoreAnchor.
    GAME_STYLE_X,
    GAME_STYLE_Y,
    GAME_STYLE_SCALE,
    GAME_STYLE_WIDTH,
    GAME_STYLE_COLOR,      // 0xRRGGBB
    GAME_STYLE_BACKGROUND, // 0xAARRGGBB
    GAME_STYLE_OPACITY,
    GAME_STYLE_SECONDS,
    GAME_STYLE_RANGE,
    GAME_STYLE_LIFT,
    GAME_STYLE_THROUGH_WALLS,
    GAME_STYLE_DISTANCE,
    GAME_STYLE_IN_VIEW,
    GAME_STYLE_ON_MAP,
    GAME_STYLE_ROUND,
    GAME_STYLE_TURNS,
    GAME_STYLE_CEILING,
    GAME_STYLE_NUMBERS, // Those from here on are texts.
    GAME_STYLE_IMAGE = GAME_STYLE_NUMBERS,
    GAME_STYLE_TEXT,
    GAME_STYLE_KEYS,
} GameStyleKey;

// {0} leaves all as usual.
typedef struct {
    uint32_t given; // A bit for each number.
    double numbers[GAME_STYLE_NUMBERS];
    const char *image, *text; // May be NULL.
} GameHudStyle;

static inline double game_style_or(const GameHudStyle *style, GameStyleKey key, double usual) {
    return style->given >> key & 1 ? style->numbers[key] : usual;
}
static inline bool game_style_flag(const GameHudStyle *style, GameStyleKey key, bool usual) {
    return game_style_or(style, key, usual) != 0;
}
#endif
