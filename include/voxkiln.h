// libvoxkiln: voxel worlds, their pictures and their games. docs/api.md is the guide.
//
// Space is right-handed with Y up, lengths are in cells, angles in degrees, and text is UTF-8.
// Nothing here prints or exits. A world, with its renderers and its game, belongs to one thread at
// a time, and different worlds may be used side by side.
//
// A function that can fail gives false or NULL, and fills in its VxkError, which may be NULL.
// No string or array that you pass is kept. Each close and destroy accepts NULL.
//
// Start each struct from zeros, which are its defaults, and each VxkView from vxk_view_frame.
// A later minor version may add fields at the end of a struct: your source then builds and works as
// it did, and the shared library has a new name, so that no old program meets a new struct.
#ifndef VOXKILN_H
#define VOXKILN_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VXK_VERSION_MAJOR 0
#define VXK_VERSION_MINOR 1
#define VXK_VERSION_PATCH 0

const char *vxk_version(void); // Of the library that is running, as "0.1.0".

// Errors and messages

typedef enum {
    VXK_OK,
    VXK_BAD_INPUT,    // A file or an edit is wrong, or is past a limit.
    VXK_BAD_ARGUMENT, // The call is wrong. Nothing was changed.
    VXK_BAD_GAME,     // In a game's text or scripts. The message has a compiler's form.
    VXK_IO,           // A file cannot be found, read or written.
    VXK_DAMAGED,      // A saved world fails its checks.
    VXK_IN_USE,       // Another program is writing the world.
    VXK_NO_MEMORY,
    VXK_OVER_BUDGET, // The view needs more than the world's `memory`.
    VXK_NO_OPENGL,
    VXK_CANCELLED,
} VxkStatus;

typedef struct {
    char message[1024]; // Names the file, the place and the cause.
    VxkStatus status;
} VxkError;

typedef enum {
    VXK_WARNING,
    VXK_ERROR,      // While a world opens or reloads. The first is also that call's error.
    VXK_DIAGNOSTIC, // Of a game: "file:line:column: warning: ...", its line, and a caret.
    VXK_LOG,        // From a script's Log, or from `traced_kind`.
    VXK_SKIPPED,    // A damaged part of a model, such as a chunk, is left out. The call goes on.
} VxkMessageKind;

typedef enum { VXK_RENDERING, VXK_SIMULATING, VXK_EXPORTING, VXK_VERIFYING } VxkTask;

// Both functions are optional, are called on your thread, and must not call the library.
typedef struct {
    void (*message)(void *context, VxkMessageKind kind, const char *text); // No control codes.
    // Return false to cancel. Each task's last call, even after a failure, has the fraction 1.
    bool (*progress)(void *context, VxkTask task, double fraction);
    void *context;
} VxkHost;

// Space

enum { VXK_WORLD_MIN = -(1 << 30), VXK_WORLD_MAX = (1 << 30) - 1 }; // Cells, along each axis.

typedef struct {
    int32_t x, y, z;
} VxkCell;

typedef struct {
    VxkCell low, high; // `high` is not included.
} VxkBox;

typedef struct {
    double x, y, z;
} VxkVec3;

// Worlds

typedef struct VxkWorld VxkWorld;

typedef enum {
    VXK_EDIT_AND_SAVE, // To `save`, or to a scene that is a saved world. With neither, as the next.
    VXK_EDIT_UNSAVED,  // It starts from the save, if there is one, and never changes it.
    VXK_READ_ONLY,     // No edits and no game, which leaves all the memory for pictures.
} VxkAccess;

typedef enum { VXK_SIMD_BEST, VXK_SIMD_PORTABLE, VXK_SIMD_AVX2, VXK_SIMD_AVX512 } VxkSimd;

enum { VXK_MAX_THREADS = 256, VXK_MAX_MESH_CELLS = 2048, VXK_MAX_HEIGHT_SCALE = 4096 };

typedef enum { VXK_USUAL_FILL, VXK_SHELL, VXK_SOLID } VxkFill;

typedef enum {
    VXK_USUAL_HEIGHTS, // Told from the picture.
    VXK_GREY_HEIGHTS,
    VXK_TERRAIN_RGB,   // Mapbox's: -10000 + (65536 R + 256 G + B) / 10 metres.
    VXK_TERRARIUM,     // Mapzen's: 256 R + G + B / 256 - 32768 metres.
    VXK_ALPHA_HEIGHTS, // The colours are the land's.
} VxkHeights;

// How other programs' files become cells. A format ignores what is not for it.
typedef struct {
    const char *textures;  // Minecraft: the path of a game's jar, or of a resource pack.
    const char *blocks;    // The path of additions to the table of blocks.
    const char *dimension; // Of a save, as "nether".
    int cells;             // Meshes: along the longest side.
    VxkFill fill;
    VxkHeights heights;  // Height images: what the pixels mean.
    double height_scale; // Cells for each level of the picture, or each metre.
    const char *colors;  // The path of a picture to lay over it.
} VxkImportDef;

typedef struct {
    // A game, a model or a saved world; or a shipped scene's name; or NULL for an empty model.
    const char *scene;
    const char *save;  // A world file for the scene's edits and game, or NULL.
    const char *level; // NULL for the first, or for the one that a saved game is in.
    VxkAccess access;
    bool has_seed; // Otherwise the seed is the save's, or 0.
    uint64_t seed;
    size_t memory; // Bytes of world data, or 0 for 256 MB. Each renderer takes its share anew.
    int threads;   // 0 for one a core.
    VxkSimd simd;  // All give the same bits.
    VxkHost host;
    const char *scenes_folder; // Of shipped scenes and `lib/`. NULL for the copies built in.
    const char *output;        // A file that you write meanwhile, as for vxk_claim_file, or NULL.
    bool keeps_model_file;     // So that exporting a model in its own format keeps all that it has.

    bool plays;              // Start the scene's game, or go on with the saved one.
    const char *input_file;  // Events to play, or NULL.
    const char *record_file; // For the events that had an effect, or NULL.
    const char *traced_kind; // Whose trees are logged node by node, or "Level", or NULL.

    // For a scene that is a model, where what is zero is as its save has it; and for stamps.
    VxkImportDef imports;
} VxkWorldDef;

VxkWorld *vxk_world_open(const VxkWorldDef *def, VxkError *error);
VxkWorld *vxk_world_open_scene(const char *scene, VxkError *error); // With no other field set.
void vxk_world_close(VxkWorld *world);                              // Saves nothing.
// Returns once all is on disk. Does nothing for a world that has no file to save in.
bool vxk_world_save(VxkWorld *world, VxkError *error);
// Reads the scene's files again, and keeps the edits, the game and the renderers. Look materials up
// again afterwards. If the text has an error, the world goes on as it was.
bool vxk_world_reload(VxkWorld *world, VxkError *error);

// Its strings last until the world reloads or closes.
typedef struct {
    const char *path, *title;
    const char *level; // NULL for a model.
    bool is_model;
    VxkBox bounds; // Only air lies outside it. All of space, if it is endless.
    uint64_t seed;
    int material_count; // With air.
    int last_frame;     // Of a model's animation. 0 if nothing moves.
    int threads;
} VxkWorldInfo;

bool vxk_world_info(const VxkWorld *world, VxkWorldInfo *info, VxkError *error);
// A number that differs whenever the box's cells may, from one run or machine to another. It is 0
// only if they are all air. Of a Minecraft world it reads no chunk, but only when each was saved.
bool vxk_world_fingerprint(VxkWorld *world, VxkBox box, uint64_t *fingerprint, VxkError *error);

// A world knows each file that it has read, under whatever name. This tells it of another, and
// fails if an output would be an input or another output.
typedef enum { VXK_WILL_READ, VXK_WILL_WRITE, VXK_CHECK_WRITE /* Not remembered. */ } VxkFileUse;
bool vxk_claim_file(VxkWorld *world, const char *path, VxkFileUse use, VxkError *error);
// The path of each file that it has read, or NULL past the last. It lasts until the world closes.
const char *vxk_file_read(const VxkWorld *world, int index);

// Materials and cells

typedef uint16_t VxkMaterialId;
enum { VXK_AIR = 0 };

typedef struct {
    const char *name;   // Of its Voxel, or NULL. One that you are given lasts until the next add.
    uint32_t color;     // 0xRRGGBB in sRGB.
    float transparency; // From 0 to 1, as are the next two.
    float shine, variation;
    float glow; // From 0 to 100 times its colour.
    bool is_liquid;
    bool is_cloud;     // It has no surface. It must be transparent, and no liquid.
    float roughness;   // From 0 (polished) to 1.
    float refraction;  // The index, from 1 to 3, or 0 for that of glass or of water.
    float density;     // From 0 to 1: what each cell of a cloud scatters, or of glass absorbs.
    const char *shape; // As a Voxel's "Shape", or NULL. Only a game can define a "Model".
    int thickness;     // Of a "Layer" or a "Post", in sixteenths, or 0 for the usual.
    char pose[20];     // As it follows a voxel's name, such as ":east:flipped", or empty.
} VxkMaterial;

// Gives the id of an equal one if there is one.
bool vxk_material_add(VxkWorld *world, const VxkMaterial *material, VxkMaterialId *id,
                      VxkError *error);
// A look-up in a table, so it may be called for each hit.
bool vxk_material_get(const VxkWorld *world, VxkMaterialId id, VxkMaterial *material,
                      VxkError *error);
bool vxk_material_find(const VxkWorld *world, const char *name, VxkMaterialId *id, VxkError *error);

// `cells` has one id for each cell of the box: x changes fastest, then z, then y.
bool vxk_cells_read(VxkWorld *world, VxkBox box, VxkMaterialId *cells, VxkError *error);

// Each edit is one step to undo, and changes nothing if it fails. Nothing falls.
bool vxk_cells_write(VxkWorld *world, VxkBox box, const VxkMaterialId *cells, VxkError *error);
bool vxk_fill_box(VxkWorld *world, VxkBox box, VxkMaterialId material, VxkError *error);
bool vxk_fill_sphere(VxkWorld *world, VxkCell centre, double radius, VxkMaterialId material,
                     VxkError *error);
bool vxk_revert(VxkWorld *world, VxkBox box, VxkError *error); // To what the scene has there.
// A model's cells other than air, with its lowest corner here.
bool vxk_import(VxkWorld *world, const char *path, VxkCell corner, VxkError *error);
bool vxk_import_as(VxkWorld *world, const char *path, const VxkImportDef *def, VxkCell corner,
                   VxkError *error); // With `def` in place of the world's, unless it is NULL.
bool vxk_undo(VxkWorld *world, VxkError *error);
bool vxk_redo(VxkWorld *world, VxkError *error);

// Exporting

typedef struct {
    const char *extension; // As ".glb".
    const char *name;
    bool can_import, can_export, is_mesh;
} VxkFormat;

bool vxk_format(int index, VxkFormat *format); // False past the last.

typedef struct {
    const char *path;
    const char *extension; // Of the format. NULL for the path's.
    VxkBox box;            // All zeros for all of space, which only a model allows.
    bool is_smooth;        // For a mesh.
    // For glTF: one material, whose textures hold the palette, and so one draw call for a mesh.
    bool has_palette;
    bool has_parts;    // With that, a node for each of a model's parts, and their animation,
    double frame_rate; // at so many frames a second, or 0 for 30.
} VxkExportDef;

// The file appears whole or not at all, and never replaces one that the world has read.
bool vxk_export(VxkWorld *world, const VxkExportDef *def, VxkError *error);

// Rays

enum { VXK_MAX_DISTANCE = 1 << 20 };

typedef struct {
    VxkVec3 origin;    // Inside the world.
    VxkVec3 direction; // Of any length but zero.
    double range;      // Above 0, and up to VXK_MAX_DISTANCE.
} VxkRay;

typedef struct {
    double distance; // Infinite for a miss, and 0 from inside a cell.
    VxkCell cell;
    VxkCell normal;         // Of the face; not of unit length on a ramp. Zero inside a cell.
    VxkMaterialId material; // VXK_AIR for a miss.
} VxkHit;

// Finds the first cell that is not air on each ray, at full detail and on all threads.
bool vxk_cast(VxkWorld *world, const VxkRay *rays, VxkHit *hits, size_t count, VxkError *error);

// Pictures

typedef struct {
    VxkVec3 position;
    VxkVec3 forward, right, up; // Of unit length and at right angles. `right` is level.
    double fov;                 // Vertical.
    double ortho_height;        // Parallel rays over so many cells, or 0 for perspective.
} VxkCamera;

// With no direction, it looks along -Z.
VxkCamera vxk_camera_look_at(VxkVec3 eye, VxkVec3 target, double fov);
// Clockwise, as seen from above, round the upright line through `pivot`.
VxkCamera vxk_camera_orbit(VxkCamera camera, VxkVec3 pivot, double degrees);

typedef enum {
    VXK_PASS_COLOR,
    VXK_PASS_ALBEDO,
    VXK_PASS_NORMAL,
    VXK_PASS_DEPTH,
    VXK_PASS_COST,
    VXK_PASS_LEVEL,
} VxkPass;

typedef enum { VXK_SKY, VXK_TRANSPARENT, VXK_PLAIN_COLOR } VxkBackground;

typedef enum {
    VXK_SUN_OF_SCENE, // By the level's clock or its game, if either moves it. Else at the angles.
    VXK_SUN_AT_HOURS,
    VXK_SUN_AT_ANGLES,
} VxkSun;

typedef enum { VXK_OWN_SKY, VXK_PLAIN_SKY, VXK_PANORAMA } VxkSkyKind;

// The plane under a model. A landscape has none.
typedef enum {
    VXK_USUAL_GROUND, // Only the model's shadow, where the sky is the background.
    VXK_NO_GROUND,
    VXK_PAINTED_GROUND, // Lit, and as wide as the horizon.
    VXK_SHADOW_GROUND,  // Only the shadow, on any background: on a transparent one it is alpha.
} VxkGround;

enum {
    VXK_MAX_STRENGTH = 1000000,
    VXK_MAX_EXPOSURE = 30,
    VXK_USUAL_SUN_SIZE = 2,
    VXK_MAX_SUN_SIZE = 90
};

// Start from the defaults that vxk_view_frame gives: one of all zeros is refused.
// A backend that draws meshes has no panorama and no painted ground.
typedef struct {
    VxkSkyKind sky;
    uint32_t sky_color; // Of a plain sky. White, at a strength of 1, is a radiance of 1.
    // A Radiance .hdr file, equirectangular, whose middle lies along -Z until it is turned
    // clockwise. The world reads it once, and keeps it until it reloads or is asked for another.
    const char *panorama;
    double panorama_turn;
    double sky_strength, sun_strength;
    uint32_t sun_color; // Tints it.
    double sun_size;    // Its width. Only a backend that traces paths takes other than the usual.
    VxkGround ground;
    uint32_t ground_color;
} VxkLighting;

enum { VXK_MAX_SIDE = 16384, VXK_MAX_SAMPLES = 16, VXK_MAX_PATH_SAMPLES = 256, VXK_NO_PLAYER = -1 };

typedef struct {
    VxkCamera camera;
    VxkVec3 pivot;     // What the camera was framed on.
    int width, height; // Of the whole picture.
    int left, top;     // Where the image starts in it, if that is smaller.
    int samples;       // N x N rays a pixel. 0 is 1, or as many paths as a clean picture needs.
    VxkPass pass;
    VxkBackground background;
    uint32_t background_color;
    double distance;    // How far it sees,
    bool reaches_model; // or farther, if all of a model needs that.
    double lod;         // Cells are merged until they are so many pixels wide. 0 is never.
    VxkSun sun;
    double hours; // From 0 to 24. By default the level's, or NaN if it has no clock.
    double sun_azimuth, sun_elevation;
    VxkBox model_box; // Whose shadow lies on the backdrop.
    int frame;        // Of a model's animation, which then stays so posed. -1 leaves it as it is.
    double ticks;     // How far water has moved, if there is no game.

    // In a game, its objects and lights are drawn too.
    double blend;   // From 0, the tick before the last, to 1, the last.
    int player;     // Whose camera this is, or VXK_NO_PLAYER.
    bool is_aiming; // That player's held item and crosshair show.
    bool shows_hud;

    VxkLighting lighting;
    double exposure; // In stops.
    // The rest need a backend that traces paths.
    double aperture;  // The lens's width.
    double focus;     // How far ahead it is sharp. 0 is whatever is in the middle of the picture.
    double bloom;     // From 0 to 1.
    bool is_unbiased; // No cache, filter or clamp.

    // A cutaway: all outside it is air, to light as well. All zeros for none. A renderer builds
    // everything anew when it changes.
    VxkBox box;
} VxkView;

#define VXK_ORTHO_FIT (-1.0)

// What you ask of a camera. All that is zero is chosen to suit the scene.
typedef struct {
    int width, height;
    bool has_eye, has_target;
    VxkVec3 eye, target;
    double fov;
    double ortho_height; // VXK_ORTHO_FIT holds all of a model.
    double distance;
    // For a film, leave room for an orbit of the pivot, for all frames of an animation, and with
    // VXK_ORTHO_FIT for looking at each of these points.
    bool orbits, animates;
    const VxkVec3 *later_targets;
    size_t later_target_count;
    // The name or number of a view that the model's file has saved, or NULL. It gives the light,
    // and whatever of the camera is not asked for above; and for a backend that traces paths, the
    // lens.
    const char *saved_view;
    bool traces_paths;
    // The side from which the camera looks, as the sun's angles are given. At an elevation of 90,
    // the azimuth is at the bottom of the picture. Give no more than one of `eye` and `target`.
    bool has_angles;
    double azimuth, elevation;
    VxkBox box; // As the view's. A landscape's is framed as a model is, up to VXK_MAX_FRAMED_SIDE.
} VxkFraming;

enum { VXK_MAX_FRAMED_SIDE = 65536 };

typedef struct {
    const char *name; // As "isometric", "top" or "front".
    double azimuth, elevation;
} VxkNamedView;

bool vxk_named_view(int index, VxkNamedView *view); // False past the last.

typedef struct {
    int number;
    const char *name; // Or NULL. It lasts until the world reloads or closes.
} VxkSavedView;

bool vxk_saved_view(const VxkWorld *world, int index, VxkSavedView *view); // False past the last.

// Fills in a whole view: of a model from three-quarters above, or of a level from its start.
bool vxk_view_frame(VxkWorld *world, const VxkFraming *framing, VxkView *view, VxkError *error);
// Of all that decides the pixels, apart from the renderer's def.
bool vxk_view_hash(VxkWorld *world, const VxkView *view, uint64_t *hash, VxkError *error);

typedef struct {
    const char *name, *summary;
    bool draws_meshes; // So it needs OpenGL, and can be smooth.
    bool is_reference; // Slow and plain, to check the others by.
    // Light bounces, and a picture takes seconds. If it is cancelled, vxk_render fails but leaves
    // in the image what it has drawn so far.
    bool traces_paths;
} VxkBackend;

bool vxk_backend(int index, VxkBackend *backend); // False past the last. The first is the default.

typedef struct {
    const char *backend; // Its name, or NULL for the default.
    bool is_smooth;      // Of meshes.
    bool skips_nothing;  // Each ray starts alone at the root: the same picture, slower.
} VxkRendererDef;

typedef struct VxkRenderer VxkRenderer;

// `def` may be NULL. It follows the world's edits, levels and reloads, and keeps what it has built
// for the next picture. Once its world is closed, it can only be destroyed.
VxkRenderer *vxk_renderer_create(VxkWorld *world, const VxkRendererDef *def, VxkError *error);
void vxk_renderer_destroy(VxkRenderer *renderer);

typedef enum {
    VXK_RGBA,  // Four bytes a pixel: red, green and blue in sRGB, then straight alpha.
    VXK_DEPTH, // A float a pixel, for VXK_PASS_DEPTH.
    // Four floats a pixel, for VXK_PASS_COLOR with no HUD and no meshes: red, green and blue times
    // alpha, in linear light with the exposure but no tone curve; then alpha.
    VXK_LINEAR,
} VxkPixelFormat;

// Your own pixels, top row first.
typedef struct {
    int width, height;
    VxkPixelFormat format;
    size_t stride; // Bytes from one row to the next, or 0 for no gap.
    void *pixels;
} VxkImage;

// With a NULL view, it draws what vxk_view_frame chooses for the image, or what player 0 sees.
bool vxk_render(VxkRenderer *renderer, const VxkView *view, const VxkImage *image, VxkError *error);
// Likewise, with a default renderer that the world keeps.
bool vxk_draw(VxkWorld *world, const VxkView *view, const VxkImage *image, VxkError *error);
// Writes the NULL view as vxk_image_write would, but never over a file that the world has read.
bool vxk_draw_file(VxkWorld *world, const char *path, int width, int height, VxkError *error);
// VXK_RGBA is a PNG, or a JPEG or a GIF if the name says so. The others are a PFM, but VXK_LINEAR
// is OpenEXR if the name ends in .exr. The name must have its format's extension, or none.
bool vxk_image_write(const VxkImage *image, const char *path, VxkError *error);

// A film in one file: a GIF if the name ends in .gif, an MP4 if in .mp4, and otherwise Y4M. For an
// MP4 it runs the `ffmpeg` that PATH leads to.
typedef struct VxkVideo VxkVideo;

// It shows `frames` in so many `seconds`, and is converted on the world's threads.
VxkVideo *vxk_video_open(VxkWorld *world, const char *path, int width, int height, int frames,
                         int seconds, VxkError *error);
bool vxk_video_write(VxkVideo *video, const VxkImage *image, VxkError *error);
bool vxk_video_finish(VxkVideo *video, VxkError *error); // Puts the file in place.
void vxk_video_close(VxkVideo *video);                   // Drops one that is not finished.

// Games, of worlds that were opened with `plays`. Players are counted from 0.

enum { VXK_TICKS_PER_SECOND = 60, VXK_MAX_PLAYERS = 256 };

// Plays so many ticks, or up to an outcome. After a script's failure the game is stopped, but can
// be drawn, saved, restarted and reloaded.
bool vxk_game_tick(VxkWorld *world, int64_t ticks, VxkError *error);
// Each takes effect in the next tick, and lasts until it is set again. Names are the game's:
// one that it does not read is a warning to the host.
bool vxk_game_button(VxkWorld *world, int player, const char *name, bool is_down, VxkError *error);
bool vxk_game_axis(VxkWorld *world, int player, const char *name, double value, VxkError *error);
// A new game has player 0. Another gets the lowest free number, which it keeps, and starts where
// the first player's level does. All players are saved with the world.
bool vxk_game_add_player(VxkWorld *world, int *player, VxkError *error);
// Of one who is playing or away. What it carries goes with it.
bool vxk_game_remove_player(VxkWorld *world, int player, VxkError *error);
// It is kept whole, out of the world. While all players are away, time stands still.
bool vxk_game_send_away(VxkWorld *world, int player, VxkError *error);
// Brings back one who is away, or adds one with this number. `name` may be NULL for no change, and
// also renames one who is playing. Those with names, but player 0, are away when a world opens.
bool vxk_game_join(VxkWorld *world, int player, const char *name, VxkError *error);
// Players may be in different levels. The world's cells, objects and pictures are those of the one
// that this player is in: at first player 0. To draw a player's view chooses that player too.
bool vxk_game_watch(VxkWorld *world, int player, VxkError *error);
// Whether bodies and aim meet the smooth surface, or cubes. It is recorded and saved.
bool vxk_game_set_smooth(VxkWorld *world, bool is_smooth, VxkError *error);
bool vxk_game_restart(VxkWorld *world, VxkError *error);       // What the players built stays.
bool vxk_game_end_recording(VxkWorld *world, VxkError *error); // Puts `record_file` in place.

typedef struct {
    int64_t ticks;       // Since the world was opened.
    const char *outcome; // "won", "lost", "tie", or NULL.
    int player_count;
    int64_t object_count, awake_count; // In the level.
} VxkGameInfo;

bool vxk_game_info(VxkWorld *world, VxkGameInfo *info, VxkError *error);
// Of all that a save holds. Equal games give equal hashes on any machine.
bool vxk_game_hash(VxkWorld *world, uint64_t *hash, VxkError *error);
// As if the player had turned by `turn` more to the right. It keeps the camera's `fov`, unless 0.
bool vxk_game_camera(VxkWorld *world, int player, double blend, double turn, VxkCamera *camera,
                     VxkError *error);

typedef uint32_t VxkObjectId; // They count up from 1, and are never used again.

typedef enum {
    VXK_NONE,
    VXK_BOOL,
    VXK_INTEGER,
    VXK_REAL,
    VXK_TEXT,
    VXK_POSITION,
    VXK_OBJECT,
    VXK_LEVEL,
    VXK_LIST,
    VXK_MAP,
} VxkValueType;

typedef struct VxkValue {
    VxkValueType type;
    int64_t integer; // Also a truth, an object's id, or the length of a list or a map.
    double real;
    const char *text; // Also a level's name. It is the game's, so it may hold control codes.
    VxkVec3 position;
    const struct VxkValue *members; // A map has twice its length: key, value, key, value.
} VxkValue;

typedef struct {
    const char *name;
    VxkValue value;
} VxkAttribute;

// What it points to lasts until the next call for this world.
typedef struct {
    VxkObjectId id; // 0 for a level.
    const char *kind;
    VxkVec3 position;
    double yaw, pitch;
    bool is_awake;
    const VxkAttribute *attributes;
    int attribute_count;
} VxkObject;

// Gives each object of the level, oldest first, until `visit` returns false. That must not call
// the library.
bool vxk_game_objects(VxkWorld *world, bool (*visit)(void *context, const VxkObject *object),
                      void *context, VxkError *error);
bool vxk_game_object(VxkWorld *world, VxkObjectId id, VxkObject *object, VxkError *error);
bool vxk_game_level(VxkWorld *world, VxkObject *level, VxkError *error); // `kind` is its name.

typedef struct {
    const char *name;
    VxkObjectId item;
} VxkSlot;

typedef enum {
    VXK_HUD_TEXT,
    VXK_HUD_BAR,
    VXK_HUD_MESSAGE,
    VXK_HUD_ICON,
    VXK_HUD_HOTBAR,
    VXK_HUD_MINIMAP,
    VXK_HUD_LABEL, // Those from here on are shown in the world.
    VXK_HUD_BAR_OVER,
    VXK_HUD_MARKER,
    VXK_HUD_OUTLINE,
    VXK_HUD_AIM,
} VxkHudKind;

typedef struct {
    const char *kind; // NULL if it is empty.
    int count;
    double condition; // From 0, worn out, to 1. Negative if it has no wear.
    bool is_in_hand;
} VxkHudSlot;

typedef struct {
    VxkHudKind kind;
    const char *text;
    uint32_t color;
    double fraction;          // How full a bar is, or how opaque a message.
    const char *name, *image; // The second is a kind, or NULL.
    double size;              // A hotbar's slots, a minimap's radius, or the range of the aim.
    const VxkHudSlot *slots;
    bool has_position; // It is shown in the world. The aim's is its cell, if it has one.
    VxkVec3 position;
    double distance;    // From the player.
    VxkObjectId object; // That it is on, or 0.
} VxkHudItem;

// What it points to lasts until the next call of vxk_game_player, or the next tick.
typedef struct {
    VxkObjectId object;      // 0 in a game with no Player, which can still have a HUD.
    const char *description; // Its place and attributes, as lines of printable text.
    const VxkSlot *slots;
    const VxkHudItem *hud;
    int slot_count, hud_count;
    bool shows_pointer;
    double pointer_x, pointer_y; // Move it by the axes "Pointer X" and "Pointer Y".
    const char *name, *level;
} VxkPlayer;

bool vxk_game_player(VxkWorld *world, int player, VxkPlayer *info, VxkError *error);

typedef enum {
    VXK_WIDGET_PANEL,
    VXK_WIDGET_ROW,
    VXK_WIDGET_COLUMN,
    VXK_WIDGET_GRID,
    VXK_WIDGET_BUTTON,
    VXK_WIDGET_TEXT,
    VXK_WIDGET_IMAGE,
    VXK_WIDGET_BAR,
    VXK_WIDGET_SLIDER,
    VXK_WIDGET_ENTRY,
    VXK_WIDGET_SLOT,
    VXK_WIDGET_SPACE,
} VxkWidgetKind;

const char *vxk_widget_kind_name(VxkWidgetKind kind); // "panel" and so on. NULL past the last.

// No string is NULL.
typedef struct {
    VxkWidgetKind kind;
    int descendants;   // So many of the widgets that follow are inside it.
    const char *name;  // What input calls it.
    const char *text;  // Also a panel's title, or a button's label.
    const char *image; // A picture's file, or an item or a voxel. In a slot, what it holds.
    const char *tooltip;
    int count;    // In a slot or on an image. A grid's columns, or the most that an entry takes.
    double value; // A slider's. How full a bar is, or a slot's small one, from 0 to 1.
    double least, most, step;
    bool is_enabled, is_selected, only_gives;
} VxkWidget;

// What it points to lasts until the next call of either function below.
typedef struct {
    const char *name; // NULL if no screen is open, and for the layouts.
    const VxkWidget *widgets;
    int widget_count;
    bool pauses, is_closable;
} VxkScreen;

bool vxk_game_screen(VxkWorld *world, int player, VxkScreen *screen, VxkError *error);
// All the screens that are always shown. They take input while none is open.
bool vxk_game_layouts(VxkWorld *world, int player, VxkScreen *layouts, VxkError *error);

typedef enum {
    VXK_SCREEN_CLICK,
    VXK_SCREEN_SLIDE, // To `value`.
    VXK_SCREEN_ENTER, // The text `other`.
    VXK_SCREEN_DRAG,  // `value` of a slot's stack, to the slot `other`.
    VXK_SCREEN_MOVE,  // Likewise, to whichever slots of the other holder have room.
    VXK_SCREEN_DROP,  // Likewise, into the level.
    VXK_SCREEN_CLOSE,
} VxkScreenAction;

enum { VXK_WHOLE_STACK = 0, VXK_HALF_STACK = -1 }; // Or a count.

typedef struct {
    VxkScreenAction action;
    const char *widget, *other;
    double value;
} VxkScreenInput;

// Takes effect at once, and is recorded. Fails, changing nothing, if the screen has no such widget
// or that is not enabled.
bool vxk_game_use_screen(VxkWorld *world, int player, const VxkScreenInput *input, VxkError *error);

#ifdef __cplusplus
}
#endif
#endif
