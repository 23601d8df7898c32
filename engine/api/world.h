// What the public header's handles stand for, and the checks that its functions share.
#ifndef ENGINE_API_WORLD_H
#define ENGINE_API_WORLD_H
#include "core/base/arena.h"
#include "engine/api/panorama.h"
#include "engine/renderer/renderer.h"
#include "engine/session/input_check.h"
#include "engine/session/session.h"
#include "raycast/cast.h"

struct VxkRenderer {
    VxkWorld *world; // NULL once that is closed.
    VxkRenderer *next;
    EngineRendererOptions options;
    EngineRenderer *built; // NULL until it draws, and again when the world's source is replaced.
    RenderOptions drawn;   // The last picture's,
    RenderStats stats;     // and what it took.
    CoreArena objects;     // Those of `drawn`, in a cutaway.
};

struct VxkWorld {
    CoreArena strings; // Copies of the def's.
    EngineScene *scene;
    EngineGameSession *session; // NULL if it has no game.
    EngineSeenControls controls;
    VxkRenderer own_renderer; // For vxk_draw. It is the last of the list.
    VxkRenderer *renderers;
    SvoTree *ray_tree; // Both NULL until the first cast.
    RaycastCaster *caster;
    const CoreSourceType *reader_type; // Of `cell_reader`,
    void *cell_reader;                 // which is NULL until a few cells are first read.
    uint64_t pose;                     // Of the animated model, or 0 for any other than a frame's.
    CoreArena values, player;          // What the last VxkObject and VxkPlayer point to,
    CoreArena screen;                  // and the last VxkScreen.
    EnginePanorama panorama;
};

// Each fails with VXK_BAD_ARGUMENT.
#define ENGINE_REQUIRE(is_so, error, ...)                                                          \
    ((is_so) || (core_fail_as(error, VXK_BAD_ARGUMENT, __VA_ARGS__), false))
#define ENGINE_GIVEN(pointer, error) ENGINE_REQUIRE(pointer, error, "%s is NULL", #pointer)
// No array is so long, so it was a negative number.
#define ENGINE_COUNTED(array, count, error)                                                        \
    ENGINE_REQUIRE((count) <= PTRDIFF_MAX / sizeof *(array), error, "%s is too great", #count)

// The first line of a public function, whose caller may give no error.
#define ENGINE_NEED_ERROR(error)                                                                   \
    CoreError spare_error;                                                                         \
    if (!(error)) (error) = &spare_error

const CoreHost *engine_host_of(const VxkWorld *world);
// Destroys all that reads the scene's source, before that is replaced.
void engine_drop_readers(VxkWorld *world);
// It was given, and has cells, which a game lacks after it has failed to enter a level.
bool engine_check_world(const VxkWorld *world, CoreError *error);
bool engine_check_box(VxkBox box, CoreError *error); // It may be empty.
bool engine_check_fov(double fov, CoreError *error);
#endif
