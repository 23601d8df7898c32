// Finds the pairs of bodies that meet anywhere on their ways through a step. Internal to physics.
#ifndef GAME_PHYSICS_TOUCHES_H
#define GAME_PHYSICS_TOUCHES_H
#include "game/physics/members.h"

// The first moment at which two members overlap, as they go their ways.
typedef struct {
    double time;    // From 0 to 1.
    int axis;       // Along which they closed last, or -1 if they began so.
    bool is_behind; // The first of the two is then lower on that axis.
    bool is_deep;   // They do more than graze.
} GameMeeting;
bool game_find_meeting(const GameMember *a, const GameMember *b, GameMeeting *meeting);
// Lists the pairs that met, and those of which one stood on the other.
void game_find_touches(GameStep *step);
#endif
