// How bright a place is, for a game's rules. It is worked out at full detail from the same light
// as a picture, and never depends on what has been drawn.
#ifndef GAME_LIGHT_METER_H
#define GAME_LIGHT_METER_H
#include "render/options.h"
#include "svo/tree/reader.h"

enum { GAME_METER_SHADOW_DISTANCE = 1024 }; // Nothing farther shades the point from the sun.

// From 0 to 1: that of a white thing, on a scale of its own.
typedef struct {
    double all;
    double daylight, lamplight; // With only the sky's lights, and with only the others.
} GameBrightness;

// Of the scene it reads the sun, the air, the ambient light, the carried lights and the instances.
// Check `reader->starved` afterwards.
GameBrightness game_meter_light(SvoReader *reader, const RenderScene *scene, CoreVec3 point);
#endif
