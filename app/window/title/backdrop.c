#include "app/window/title/backdrop.h"

#include "core/os/path.h"
#include "engine/files/shipped.h"

#define TURN_A_SECOND 2.5 // Degrees.
#define TILT (-9.0)
#define SWAY 7.0                      // Degrees to either side of a view that the game gives,
#define SWAY_SECONDS 70.0             // and back.
enum { MOST_LIFT = 7, HEADROOM = 3 }; // Cells.

const GdlFace *app_face_of(const EngineScene *scene) {
    return engine_scene_game(scene) ? gdl_game_face(engine_scene_game(scene)) : NULL;
}

const char *app_game_title(const EngineScene *scene) {
    const GdlFace *face = app_face_of(scene);
    return face && face->title.string ? face->title.string : engine_scene_title(scene);
}

// A model or a world may take long to read, and a pipe can be read only once.
static bool names_game(const EngineSceneOptions *options) {
    char path[PATH_MAX];
    if (!options->name) return false;
    if (!options->scenes_folder && core_path_is_missing(options->name)) return true; // Built in.
    return engine_find_scene(options->scenes_folder, options->name, path, &(CoreError){0}) &&
           core_path_is_file(path) && core_path_has_extension(path, ".gdl");
}

EngineScene *app_open_backdrop(const EngineSceneOptions *options) {
    EngineSceneOptions quiet = *options;
    quiet.use = ENGINE_PLAY_UNSAVED;
    quiet.host = (CoreHost){0};
    EngineScene *scene = names_game(options) ? engine_scene_read(&quiet, &(CoreError){0}) : NULL;
    if (scene && app_face_of(scene) &&
        gdl_game_find(engine_scene_game(scene), GDL_KIND_PLAYER, "Player") &&
        engine_scene_enter_level(scene, engine_scene_level(scene)))
        return scene;
    engine_scene_close(scene);
    return NULL;
}

CoreCamera app_backdrop_lift(const EngineScene *scene, CoreCamera eye) {
    CoreSource source = engine_scene_source(scene);
    void *reader = source.type->open_reader(source.self);
    int air = 0;
    CoreVec3 at = core_inside_world(eye.position);
    CoreCell cell = core_cell((int32_t)floor(at.x), (int32_t)floor(at.y), (int32_t)floor(at.z));
    while (reader && air < MOST_LIFT + HEADROOM && ++cell.y <= CORE_WORLD_MAX &&
           source.type->cell(reader, cell) == CORE_AIR)
        air++;
    if (reader) source.type->close_reader(reader);
    eye.position.y += core_max(air - HEADROOM, 0);
    return eye;
}

AppBackdropView app_backdrop_view(const EngineScene *scene, const CoreCamera *eye, double seconds) {
    const GdlFace *face = app_face_of(scene);
    double azimuth = core_atan2_degrees(eye->forward.x, -eye->forward.z) + TURN_A_SECOND * seconds;
    CoreVec3 position = eye->position;
    CoreVec3 target = core_vec3_add(position, core_vec3_from_angles(azimuth, TILT));
    if (face && face->has_view) {
        double sway = SWAY * core_sin_degrees(360 * seconds / SWAY_SECONDS);
        target = face->look_at;
        position =
            core_vec3_add(target, core_vec3_turn(core_vec3_subtract(face->position, target), sway));
        if (!core_is_in_world(position)) position = face->position;
    }
    return (AppBackdropView){position, target};
}
