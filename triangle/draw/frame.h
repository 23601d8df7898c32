// What lasts between pictures, what one picture needs, and the steps that draw it.
#ifndef TRIANGLE_DRAW_FRAME_H
#define TRIANGLE_DRAW_FRAME_H
#include "triangle/cull/probe.h"
#include "triangle/cull/walk.h"
#include "triangle/draw/setup.h"
#include "triangle/gl/program.h"
#include "triangle/store/models.h"
#include "triangle/store/store.h"

// The shaders have these two too.
enum { TRIANGLE_MAX_CASCADES = 8, TRIANGLE_STRAY_PIXELS = 12 };
enum { TRIANGLE_MAX_CLEAR_LAYERS = 16 };
enum { TRIANGLE_BATCH = 64 }; // The most chunks that are meshed at once.

// What a pass over the meshes writes.
typedef enum {
    TRIANGLE_NEAREST,  // The nearest surface.
    TRIANGLE_PEELED,   // The nearest of a material that the ray has not passed yet.
    TRIANGLE_EXITS,    // The nearest face by which the ray comes out of a liquid.
    TRIANGLE_SHADOW,   // Depth alone.
    TRIANGLE_TINT,     // What glass leaves of the sun.
    TRIANGLE_OVERDRAW, // 1 for every fragment.
    TRIANGLE_OUTPUTS,
} TriangleOutput;

typedef enum { TRIANGLE_QUADS, TRIANGLE_FACETS, TRIANGLE_PANELS, TRIANGLE_KINDS } TriangleKind;

// A shader is built for just those of these that the world has, a bit for each.
enum {
    TRIANGLE_HAS_SHAPES = 1, // Or poses.
    TRIANGLE_HAS_TEXTURES = 2,
    TRIANGLE_HAS_FINISHES = 4,
    TRIANGLE_FEATURE_SETS = 8,
};

typedef struct {
    TriangleProgram meshes[TRIANGLE_OUTPUTS][TRIANGLE_KINDS][2]; // Only peeling heeds shapes.
    TriangleProgram color[TRIANGLE_FEATURE_SETS], reflection[TRIANGLE_FEATURE_SETS];
    TriangleProgram unlit, resolve;
} TrianglePrograms;

typedef struct {
    TriangleTexture starts; // The material in which each ray starts.
    // Each later clear layer is drawn in `spare`, and then joins the others. Exits stay there.
    TriangleTexture opaque, first_clear, later_clear, spare, lamps, depths;
    TriangleTexture reflections[TRIANGLE_MAX_MIRRORS], shadows, tints, noise;
    TriangleTexture sums, picture;
} TriangleTextures;

typedef struct {
    TrianglePacker packer;
    TriangleSights sights;
} TriangleWorker;

// The chunks of one tile.
typedef struct {
    // The tile walk finds these, for the eye, its mirrors and the sun.
    TriangleSights seen, reflected[TRIANGLE_MAX_MIRRORS], casters[TRIANGLE_MAX_CASCADES];
    TriangleGlimpse glimpses[TRIANGLE_MAX_MIRRORS];
    TriangleSights drawn; // For the eye: what it sees, and perhaps more of the same chunks.
    // These are gathered from the rest. The last two say how to mesh a chunk for every pass at
    // once.
    TriangleSights shaded, lit, needed;
} TriangleLists;

typedef struct {
    SvoLight whole;
    // A wall has the light of each of these cells too, as two words from the `first` pair on.
    CoreBox cells;
    size_t first;
} TriangleObjectLight;

typedef struct {
    TriangleObjectLight *on_objects; // By instance.
    RaycastCarriedLights carried;
    int carried_count; // Those in the words: all of them only if the picture has a mirror.
    TriangleWords carried_words, heat_words, wall_words;
    uint64_t changes_seen;
    int heat_slots; // 0 if nothing is hot.
    TrianglePack scratch;
} TriangleLights;

typedef struct TriangleRenderer {
    TriangleSetup setup;
    TriangleStore store;
    TriangleModels models;
    TriangleWorker *workers[RENDER_MAX_THREADS];
    TrianglePack packs[TRIANGLE_BATCH];
    TriangleCoverage coverage;
    TriangleLists lists;
    TriangleLights lights;
    double baked_ambient; // Negative for an exhibit.
    RaycastShapes shapes;
    RenderNoiseTexture noise;
    RenderLook *looks;
    uint32_t look_count, clear_count;
    uint8_t clear_bits[CORE_MAX_MATERIALS]; // Clear voxels take the bits of a word in turn.
    uint64_t liquid_materials;              // The bits of those that are liquid,
    uint64_t glass_materials;               // and of the rest.
    bool has_finishes;                      // Some material is clear or shiny.
    bool has_shapes;                        // Some material has a shape or a pose.
    uint32_t textured_count; // The materials that `texel_words` covers. 0 if none has a texture.
    TriangleWords look_words, texel_words, object_words;
    TrianglePrograms programs;
    TriangleTextures textures;
    GLuint framebuffer, vertices, indices, query;
} TriangleRenderer;

// A shadow map, and the sphere that it serves.
typedef struct {
    CoreVec3 centre; // From the eye's cell.
    double radius;
    TriangleView view;
    bool is_needed; // By the present tile.
} TriangleCascade;

typedef struct {
    TriangleRenderer *renderer;
    RaycastFrame rays; // The options, the eye, the sky and the level of detail.
    TriangleLayout layout;
    TriangleProbe probe;
    TriangleCascade cascades[TRIANGLE_MAX_CASCADES];
    int cascade_count, floor_cascade;         // The second is -1 if there is no floor.
    int tinted_cascades;                      // A bit for each that has a map of tints.
    int clear_layers;                         // That the present sample has.
    bool has_exits;                           // Likewise.
    uint64_t clear_materials, bare_materials; // Of the meshes drawn since these were cleared.
    double reported;                          // The last fraction that the host heard.
    double done, step; // Of the picture: so far, and by the next pass over chunks.
    RenderStats stats;
    CoreError *error;
} TriangleFrame;

// Every function below that gives false has set the frame's error.

int triangle_samples_a_side(const TriangleFrame *frame);
// Draws into these from now on. Either may be NULL.
void triangle_aim_at(const TriangleFrame *frame, const TriangleTexture *color,
                     const TriangleTexture *depths);

// work.c
bool triangle_add_workers(TriangleRenderer *renderer, int threads); // False when out of memory.
void triangle_free_workers(TriangleRenderer *renderer);
// A task reads the tree, and is run again if that runs out of room. False when out of memory.
typedef bool TriangleTask(TriangleFrame *frame, TriangleWorker *worker, const void *context,
                          int index);
bool triangle_work(TriangleFrame *frame, TriangleTask *run, const void *context, int count);
// Reports progress through the present step. False if the picture is abandoned.
bool triangle_check_in(TriangleFrame *frame, double fraction);

// tasks.c
// Adds what may show in the renderer's open pixels, and settles the list. It also opens the pixels
// of the first so many glimpses.
bool triangle_search(TriangleFrame *frame, const TriangleView *view, int glimpse_count,
                     TriangleSights *sights);
bool triangle_add_outdoor_parts(TriangleFrame *frame, TriangleSights *sights);
bool triangle_pack_batch(TriangleFrame *frame, const TriangleOrder *orders, int count);
bool triangle_probe(TriangleFrame *frame, const TriangleView *whole);
bool triangle_find_starts(TriangleFrame *frame, const TriangleView *view);

// meshes.c
typedef struct {
    const TriangleView *view;
    TriangleOutput output;
    unsigned layers; // A bit for each MeshLayer.
    bool is_counted; // As drawn for the eye.
} TrianglePass;
void triangle_prepare_indices(TriangleRenderer *renderer);
bool triangle_draw_chunks(TriangleFrame *frame, const TrianglePass *pass,
                          const TriangleSights *sights);
bool triangle_draw_objects(TriangleFrame *frame, const TrianglePass *pass);
// It may be empty.
CoreBox triangle_object_box(const TriangleFrame *frame, const CoreInstance *instance);
bool triangle_object_shows(const TriangleFrame *frame, const TriangleView *view,
                           const CoreInstance *instance);

// shadows.c
void triangle_plan_cascades(TriangleFrame *frame, const TriangleView *whole);
// Only for as much of each map as the shaded parts and the objects need.
bool triangle_find_casters(TriangleFrame *frame);
bool triangle_draw_shadows(TriangleFrame *frame);

// lights.c
bool triangle_place_lights(TriangleFrame *frame, const TriangleView *whole);
void triangle_free_lights(TriangleLights *lights);

// texels.c
bool triangle_update_texels(TriangleFrame *frame);
bool triangle_place_objects(TriangleFrame *frame, const TriangleView *whole);
void triangle_set_textures(const TriangleFrame *frame, const TriangleProgram *program);

// uniforms.c
bool triangle_update_looks(TriangleRenderer *renderer); // False when out of memory.
// As a plane, from the view's eye.
void triangle_set_mirror(const TriangleProgram *program, const char *name, const TriangleView *view,
                         TriangleMirror mirror);
// The layers that are drawn so far, and where rays start.
void triangle_set_surfaces(const TriangleFrame *frame, const TriangleProgram *program);
void triangle_set_view(const TriangleProgram *program, const TriangleView *view);
// The materials, sky and shadows, as this view sees them.
void triangle_set_light(const TriangleFrame *frame, const TriangleProgram *program,
                        const TriangleView *view);
// Texture units, by what is bound to them.
enum {
    TRIANGLE_UNIT_MESH, // A sampler starts on unit 0, so no code names this one.
    TRIANGLE_UNIT_LOOKS,
    TRIANGLE_UNIT_STARTS,
    TRIANGLE_UNIT_NOISE,
    TRIANGLE_UNIT_SHADOWS,
    TRIANGLE_UNIT_TINTS,
    TRIANGLE_UNIT_SUMS,
    TRIANGLE_UNIT_LAMPS,
    TRIANGLE_UNIT_CARRIED,
    TRIANGLE_UNIT_HEAT,
    TRIANGLE_UNIT_TEXELS,
    TRIANGLE_UNIT_OBJECTS,
    TRIANGLE_UNIT_WALLS,
    TRIANGLE_UNIT_SURFACES,
    TRIANGLE_UNIT_REFLECTIONS = TRIANGLE_UNIT_SURFACES + 4,
};

// lists.c
TriangleView triangle_view_of_sample(const TriangleFrame *frame, TriangleView view, int sample);
bool triangle_make_lists(TriangleFrame *frame, const TriangleView *tile);
void triangle_free_lists(TriangleLists *lists);

// tile.c: leaves the sum of the samples of a part of the picture in the `sums` texture.
bool triangle_draw_tile(TriangleFrame *frame, const TriangleView *tile, double share);
#endif
