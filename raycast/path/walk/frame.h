// What all threads share while they trace one picture.
#ifndef RAYCAST_PATH_WALK_FRAME_H
#define RAYCAST_PATH_WALK_FRAME_H
#include "raycast/path/cells/objects.h"
#include "raycast/path/light/cache.h"
#include "raycast/path/light/highlights.h"
#include "raycast/path/light/lamps.h"
#include "render/sky.h"
#include "render/waves.h"

// Places are from the map's anchor.
typedef struct {
    float eye[3], forward[3], right[3], down[3]; // The last three have unit length.
    float pixel_size;                            // See core_camera_pixel_size.
    bool is_parallel;
    float lens_radius, focus;
    CoreMaterialId medium; // That the eye is in.
} PathCamera;

typedef struct {
    bool shines;
    float axes[3][3];  // Two across it, and one towards it.
    float cap;         // 1 less the cosine of its radius.
    float light[3];    // Before the cosine, for a direction drawn evenly from its disc.
    float least_alpha; // A mirror shows it at least so blurred.
} PathSun;

typedef struct {
    RenderGround kind;
    float height;
    float albedo[3];        // Of a painted one.
    float inverse_light[3]; // 1 over all that falls on it in the open.
} PathGround;

// Why paths are traced. The last two prepare for the first.
typedef enum { PATH_FOR_PICTURE, PATH_FOR_ZONES, PATH_FOR_CACHE } PathPurpose;

typedef struct {
    RenderOptions options;
    PathPurpose purpose;
    PathMap *map;
    const PathFinishes *finishes;
    PathObjects objects;
    PathLamps lamps;
    PathCache cache;
    PathHighlights highlights;
    PathCamera camera;
    PathSun sun;
    PathGround ground;
    RenderSky sky;          // As the eye sees it.
    RenderSky ambient;      // As it lights the scene: with no sun, clouds or stars,
    float ambient_scale[3]; // and times this.
    RenderWaves waves;
    float face_axes[CORE_FACES][2][3]; // core_face_right and core_face_up.
    float exposure;                    // As a factor.
    float daylight;                    // On a face that looks at the sun.
    float white;                       // The light that fills the picture's range, or the day's.
    float survey_range;                // Paths that only prepare end if their first hit is farther.
    float patch_scale;                 // From a distance to the least size of the cache's patches.
    bool has_finishes;                 // Some vertex may be other than matte.
    bool has_shapes;
    bool has_bumps; // Some shading normal may differ from its face's.
} PathFrame;
#endif
