// What a picture is of, how it is seen, and how it is made. Every backend takes these.
#ifndef RENDER_OPTIONS_H
#define RENDER_OPTIONS_H
#include "core/base/host.h"
#include "core/cells/instance.h"
#include "core/cells/light.h"
#include "core/image/image.h"
#include "core/math/camera.h"
#include "core/simd/cpu.h"
#include "svo/tree/heat.h"

enum {
    RENDER_MAX_DISTANCE = 1 << 20, // Beyond it, single precision cannot tell cells apart.
    RENDER_MAX_SAMPLES = 16,       // A side: 256 rays a pixel, one for each 8-bit shade.
    RENDER_MAX_PATH_SAMPLES = 256,
    RENDER_MAX_THREADS = 256, // More is surely a mistake.
};

// Each needs a CORE_IMAGE_RGBA image, but depth needs CORE_IMAGE_DEPTH, and colour may have
// CORE_IMAGE_LINEAR.
typedef enum {
    RENDER_PASS_COLOR,
    RENDER_PASS_ALBEDO,
    RENDER_PASS_NORMAL,
    RENDER_PASS_DEPTH,
    RENDER_PASS_COST,
    RENDER_PASS_LEVEL,
} RenderPass;

typedef enum {
    RENDER_BACKGROUND_SKY,
    RENDER_BACKGROUND_TRANSPARENT,
    RENDER_BACKGROUND_COLOR,
} RenderBackground;

typedef enum { RENDER_OWN_SKY, RENDER_PLAIN_SKY, RENDER_PANORAMA } RenderSkyKind;

// The plane under an exhibit's `model_box`.
typedef enum { RENDER_SHADOW_GROUND, RENDER_NO_GROUND, RENDER_PAINTED_GROUND } RenderGround;

// What a photographer may change of a scene's light.
typedef struct {
    RenderSkyKind sky;
    float sky_color[3]; // Of a plain sky, in linear light.
    // CORE_IMAGE_LINEAR and equirectangular: its top row is straight up, and its middle looks along
    // -Z, until it is turned clockwise by so many degrees.
    const CoreImage *panorama;
    double panorama_turn;
    double sky_strength, sun_strength;
    float sun_tint[3];
    double sun_size; // Its width in degrees.
    RenderGround ground;
    uint32_t ground_color; // 0xRRGGBB
    bool shadow_is_alpha;  // The shadow's ground shows on a background other than the sky too.
} RenderLighting;

// What there is to draw beside the cells, and how all of it is lit.
typedef struct {
    double sun_azimuth, sun_elevation; // Degrees, as in core_vec3_from_angles.
    bool has_clock;                    // The sun is where render_set_time put it,
    double hours;                      // at this time of day.
    bool keeps_sun;                    // The user placed it, so no game moves it.
    double ambient;                    // The share of daylight that is left in a closed cave.
    bool is_airless;                   // A black sky, with stars and a planet.
    bool is_model;     // Light it as an exhibit, not a landscape: no haze, and a studio backdrop.
    CoreBox model_box; // Of an exhibit, which casts a shadow on the plane under it. May be empty.
    RenderLighting lighting;
    const CoreInstance *instances; // Objects to draw among the cells.
    int instance_count;
    const CoreInstance *walls; // Objects, in view or not, that keep out daylight and lamplight.
    int wall_count;
    const CoreLight *lights;
    int light_count;
    const SvoHeat *heat; // Makes cells glow. May be NULL.
    double tick;         // At which to read it, and how far waves have moved.
    double idle_ticks;   // Waves move on by these too, while no game is running.
} RenderScene;

// The picture that a camera takes of it.
typedef struct {
    int width, height; // Of the whole picture.
    int left, top;     // Where the image that receives it starts: a region, if it is smaller.
    RenderPass pass;
    RenderBackground background;
    uint32_t background_color; // 0xRRGGBB
    double distance;           // In cells.
    double lod;                // In pixels. 0, or a tree without coarse levels, is never.
    int samples;               // N x N rays a pixel. 0 leaves it to a backend that traces paths.
    double exposure;           // In stops.
    // Only a backend that traces paths reads the rest.
    double aperture; // The lens's width in cells, or 0 for a pinhole.
    double focus;    // How far ahead it is sharp. 0 is whatever is in the middle of the picture.
    double bloom;    // From 0 to 1.
    bool is_unbiased;
} RenderView;

// How the work is done.
typedef struct {
    int threads; // 0 for one a core.
    CoreSimd simd;
    const CoreHost *host; // Hears of the progress, and may cancel. May be NULL.
} RenderTuning;

typedef struct {
    RenderScene scene;
    RenderView view;
    RenderTuning tuning;
} RenderOptions;

RenderOptions render_default_options(void);
int render_thread_count(int asked); // What `threads` comes to.
// Puts the sun on its daily path. To place it by hand again, clear `has_clock`.
void render_set_time(RenderScene *scene, double hours);

// How a frame was made, by a backend that reuses the last one. While the view rests, its picture is
// refined until it has so many samples a side.
typedef enum { RENDER_DRAW_WHOLE, RENDER_DRAW_QUARTER, RENDER_DRAW_RESTING } RenderDrawing;
enum { RENDER_RESTING_SAMPLES = 3 };

typedef struct {
    uint64_t chunks, triangles;           // Drawn for the eye, counting each sample.
    uint64_t other_triangles;             // For the sun, mirrors and further layers of glass.
    uint64_t chunks_meshed, parts_meshed; // A chunk counts if any of its parts does.
    size_t mesh_bytes;
    const char *gl_renderer; // The driver's name for what draws. It lasts as long as the renderer.
} RenderMeshStats;

// What a picture took. A backend leaves at 0 what it has none of.
typedef struct {
    uint64_t rays, hits;    // Primary rays, and the pixels where they met a cell.
    uint64_t nodes, leaves; // Visits by all rays, counting a shared visit once.
    uint64_t sun_rays;
    uint64_t faces_lit; // Faces whose light was not in the cache.
    size_t light_bytes; // The size of that cache.
    RenderMeshStats meshes;
    RenderDrawing drawing;
    bool is_refining; // Drawing the same view again would improve it.
    int threads;
    int provisional_tiles; // Drawn coarser for now, to keep up the frame rate.
    int restarts;          // How often the tree was dropped to make room.
    bool has_ripples;      // It shows water that moves with time.
    bool over_budget; // The picture failed for want of memory, and coarser cells might save it.
} RenderStats;
#endif
