// The text files that hold input.
#ifndef GAME_INPUT_H
#define GAME_INPUT_H
#include "core/base/error.h"
#include "game/state/input_event.h"

#include <stddef.h>
#include <stdint.h>

enum { GAME_INPUT_LINE_BYTES = 2176 }; // Holds two texts, with every byte escaped.

#define GAME_SMOOTH_SURFACE "smooth"
#define GAME_CUBES_SURFACE "cubes"
static inline GameInputEvent game_surface_event(bool is_smooth) {
    return (GameInputEvent){.kind = GAME_INPUT_SURFACE,
                            .text = is_smooth ? GAME_SMOOTH_SURFACE : GAME_CUBES_SURFACE};
}

// Writes the event's line, with its newline. Reading it back gives the same bits. False if a file
// cannot hold the event: a text that is empty, too long, has a control code or a damaged character,
// or is a name with a quote in it. A player's name and a screen's texts may hold any bytes.
bool game_input_format(const GameInputEvent *event, char line[GAME_INPUT_LINE_BYTES]);

// An input file. Starts as {0}, which has no events.
typedef struct {
    GameInputEvent *events; // In tick order.
    size_t count, played;
    char *text;
} GameReplay;

// `name` is for messages, which give the line. The bytes are not kept.
bool game_replay_read(GameReplay *replay, const char *name, const uint8_t *bytes, size_t size,
                      CoreError *error);
void game_replay_free(GameReplay *replay);
// The next event that is due by this tick, or NULL.
const GameInputEvent *game_replay_next(GameReplay *replay, int64_t tick);
#endif
