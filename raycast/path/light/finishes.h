// Materials, in the form that paths read.
//
// A surface is clear by its transparency, of the rest a metal by its shine, and otherwise
// Lambertian. A path takes one of the three by chance.
#ifndef RAYCAST_PATH_LIGHT_FINISHES_H
#define RAYCAST_PATH_LIGHT_FINISHES_H
#include "core/cells/material.h"

enum { PATH_MOST_ALBEDO = 0xffff, PATH_MOST_VARIATION = 0xff };
enum {
    PATH_HAS_FINISH = 1 << 8, // It is more than Lambertian.
    PATH_GLOWS = 1 << 9,
    PATH_IS_TEXTURED = 1 << 10,
    PATH_IS_LIQUID = 1 << 11,
    PATH_IS_CLOUD = 1 << 12,
    PATH_IS_GLASS = 1 << 13,
};

// A torch sheds as much light as a cube of its glow, as in the raycaster, yet looks no brighter.
#define PATH_TORCH_AREA (88 / 256.0f)

// What every hit needs, in two words. There is one for a material's sides and one for its top.
typedef struct {
    uint16_t albedo[3];
    uint16_t traits; // The flags above, over the variation.
} PathPaint;

// Air has one too: it is wholly clear.
typedef struct {
    float transparency, shine;
    float mean_transparency; // With a texture's cover.
    float alpha;             // Of the GGX distribution.
    float index;             // Of refraction.
    float emission[3];       // With a texture, its mean.
    float brightness;        // The mean of those three.
    float seen_glow;         // The share of the emission that the eye sees.
    float texel_glow;        // A factor for a texel's emission.
    float tint[3];           // Of light that enters.
    // Inside it, for each cell crossed:
    float absorption[3], scattering;
    float body[3]; // The albedo of what scatters.
    int32_t traits;
} PathFinish;

// Starts as {0}.
typedef struct {
    PathPaint *paints;
    PathFinish *finishes;
    uint32_t count;
    int traits; // Of any material.
    bool has_clear;
} PathFinishes;

// Catches up with a palette, which only ever grows. False when out of memory.
bool path_finishes_follow(PathFinishes *table, const CorePalette *palette);
void path_finishes_free(PathFinishes *table);
#endif
