// Draws pictures of an octree. A picture is a pure function of the world, the camera and the
// options: threads, code path, method, region and earlier frames never change a bit of it, except
// that the reference method rounds differently and the cost pass shows the work done.
#ifndef RAYCAST_RENDERER_H
#define RAYCAST_RENDERER_H
#include "core/camera.h"
#include "core/cpu.h"
#include "core/image.h"
#include "core/instance.h"
#include "core/light.h"
#include "svo/heat.h"
#include "svo/tree.h"

enum {
    RAYCAST_MAX_DISTANCE = 1 << 20, // Beyond it, single precision cannot tell cells apart.
    RAYCAST_MAX_SAMPLES = 16,       // A side: 256 rays a pixel, one for each 8-bit shade.
    RAYCAST_MAX_THREADS = 256,
};

typedef enum {
    RAYCAST_PASS_COLOR,
    RAYCAST_PASS_ALBEDO,
    RAYCAST_PASS_NORMAL,
    RAYCAST_PASS_DEPTH, // Needs a CORE_IMAGE_DEPTH image; the others need CORE_IMAGE_RGBA.
    RAYCAST_PASS_COST,
    RAYCAST_PASS_LEVEL,
} RaycastPass;

typedef enum {
    RAYCAST_TILE_WALK, // Coarse-to-fine skipping.
    RAYCAST_NO_SKIP,   // Every ray starts alone at the root.
    RAYCAST_REFERENCE, // Cell by cell through the tree's source, in double precision.
} RaycastMethod;

typedef enum {
    RAYCAST_BACKGROUND_SKY,
    RAYCAST_BACKGROUND_TRANSPARENT,
    RAYCAST_BACKGROUND_COLOR,
} RaycastBackground;

typedef struct RaycastPart RaycastPart; // See raycast/part.h.

typedef struct {
    int width, height; // Of the whole picture.
    int left, top;     // Where the image that receives it starts: a region, if it is smaller.
    RaycastPass pass;
    RaycastMethod method;
    RaycastBackground background;
    uint32_t background_color;         // 0xRRGGBB
    double sun_azimuth, sun_elevation; // Degrees, as in core_vec3_from_angles.
    bool has_clock;                    // The sun is where raycast_set_time put it,
    double hours;                      // at this time of day.
    bool keeps_sun;                    // The user placed it, so no game moves it.
    double ambient;                    // The share of daylight that is left in a closed cave.
    bool is_airless;                   // A black sky, with stars and a planet.
    double distance;                   // In cells.
    double lod;                        // In pixels. 0, or a tree without coarse levels, is never.
    bool is_model;     // Light it as an exhibit, not a landscape: no haze, and a studio backdrop.
    CoreBox model_box; // Of an exhibit, which casts a shadow on the plane under it. May be empty.
    const CoreInstance *instances; // Objects to draw among the cells.
    int instance_count;
    const CoreLight *lights;
    int light_count;
    const SvoHeat *heat; // Makes cells glow. May be NULL.
    double tick;         // At which to read it, and how far waves have moved.
    double idle_ticks;   // Waves move on by these too, while no game is running.
    int samples;         // N x N rays a pixel.
    int threads;         // 0 for one a core.
    CoreSimd simd;
    const RaycastPart *part; // NULL to draw every pixel.
    // The most nodes that each thread builds, or 0 for any number. Tiles that need more are drawn
    // with coarser cells for now, so with a budget the picture does depend on earlier frames.
    int growth_budget;
    // Optional. Called on the calling thread now and then, with the fraction that is done.
    void (*report_progress)(void *context, double fraction);
    // Optional, and called likewise. True abandons the picture, which then fails.
    bool (*should_stop)(void *context);
    void *progress_context;
} RaycastOptions;

RaycastOptions raycast_default_options(void);
int raycast_thread_count(int asked); // What `threads` comes to.
// Puts the sun on its daily path. To place it by hand again, clear `has_clock`.
void raycast_set_time(RaycastOptions *options, double hours);

typedef struct {
    uint64_t rays, hits;    // Primary rays, and the pixels where they met a cell.
    uint64_t nodes, leaves; // Visits by all rays, counting a shared visit once.
    uint64_t sun_rays;
    uint64_t faces_lit; // Faces whose light was not in the cache.
    size_t light_bytes; // The size of that cache.
    int threads;
    int provisional_tiles; // Drawn coarser, for want of `growth_budget`.
    int restarts;          // How often the tree was dropped to make room.
    bool has_ripples;      // It shows water that moves with time.
    bool over_budget;      // The picture failed because one tile did not fit the tree's budget.
} RaycastStats;

typedef struct RaycastRenderer RaycastRenderer;

// The tree must outlive the renderer. NULL when out of memory.
RaycastRenderer *raycast_renderer_create(SvoTree *tree);
void raycast_renderer_destroy(RaycastRenderer *renderer); // Accepts NULL.

// The camera must be inside the world. Drops nodes to stay within the tree's budget, and fails if
// a single tile cannot fit. `stats` may be NULL. Follows changes to the tree's source by itself.
bool raycast_render(RaycastRenderer *renderer, const CoreCamera *camera,
                    const RaycastOptions *options, CoreImage *image, RaycastStats *stats,
                    CoreError *error);
#endif
