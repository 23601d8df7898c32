// What a guest sends: the state of its controls in each tick, and orders, which are all the rest.
#ifndef GAME_REPLICA_FORMS_INPUTS_H
#define GAME_REPLICA_FORMS_INPUTS_H
#include "game/input.h"
#include "game/replica/forms/codec.h"

enum { GAME_MAX_FRAME_CONTROLS = 24, GAME_MAX_FRAME_BYTES = 255, GAME_SCREEN_ORDER_CYCLE = 64 };

// The controls of one tick, as bytes.
typedef struct {
    uint8_t size, bytes[GAME_MAX_FRAME_BYTES];
} GameFrame;

static inline CoreBytes game_frame_bytes(const GameFrame *frame) {
    return (CoreBytes){(uint8_t *)frame->bytes, frame->size};
}

typedef struct {
    // Of those for screens that must be played before these controls, in their cycle.
    int screen_orders;
    int count;
    GameControl at[GAME_MAX_FRAME_CONTROLS]; // Their names last until garbage is collected.
} GameControls;

// Rounds axes to thousandths. Leaves out controls that do not fit, or that an input file could not
// name. `scratch` is a writer.
void game_write_frame(GameArchive *scratch, const GamePlayer *player, int64_t screen_orders,
                      GameFrame *frame);
// Holds each axis to what a device can give.
void game_read_frame(GameArchive *archive, GameControls *controls);
// Is its value a change in that tick, as the mouse's is, rather than a position?
bool game_axis_is_relative(const GdlString *name);

typedef enum { GAME_ORDER_EVENT, GAME_ORDER_REFRESH } GameOrderKind;

typedef struct {
    GameOrderKind kind;
    int64_t input;        // It comes after so many.
    CoreBox box;          // To refresh: the guest has changed these cells by itself.
    GameInputEvent event; // An edit, or for a screen. Once it is read, its texts are those below.
    char text[GAME_MAX_INPUT_TEXT_BYTES + 1], other[GAME_MAX_INPUT_TEXT_BYTES + 1];
} GameOrder;

bool game_is_order(const GameInputEvent *event); // Is it one that a guest may send as such?
void game_archive_order(GameArchive *archive, GameOrder *order);
#endif
