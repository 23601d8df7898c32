#include "gdl/check/face.h"

#include "gdl/behavior/tunes.h"
#include "gdl/check/check.h"
#include "gdl/check/pictures.h"

static void check_music(GdlLoader *loader, const GdlValue *music) {
    if (!music->string || !music->string[0] || gdl_find_tune(music->string) >= 0) return;
    if (gdl_names_sound_file(music->string)) {
        gdl_load_named_files(loader, music);
        return;
    }
    const char *nearest = gdl_nearest(music->string, gdl_tune_names);
    gdl_error(loader, music->place, "\"%s\" is not a built-in tune, a .wav or an .ogg%s",
              gdl_shown(loader, music->string),
              nearest ? gdl_did_you_mean(loader, nearest)
                      : gdl_format(loader, "; the tunes are %s", gdl_list(loader, gdl_tune_names)));
}

static void check_icon(GdlLoader *loader, const GdlValue *icon) {
    static const unsigned kinds =
        1U << GDL_KIND_ITEM | 1U << GDL_KIND_VOXEL | 1U << GDL_KIND_NPC | 1U << GDL_KIND_PLAYER;
    if (!icon->string) return;
    if (gdl_names_picture(icon->string))
        gdl_load_picture(loader, icon);
    else
        (void)gdl_resolve(loader, &(GdlName){icon->string, icon->place, NULL}, kinds, NULL);
}

static void check_camera(GdlLoader *loader, GdlFace *face) {
    static const char *const keys[] = {"Position", "LookAt", NULL};
    gdl_warn_of_unknown_keys(loader, &face->camera, keys);
    const GdlValue *position = gdl_read_value(loader, &face->camera, keys[0], GDL_TYPE_POSITION);
    const GdlValue *look_at = gdl_read_value(loader, &face->camera, keys[1], GDL_TYPE_POSITION);
    if (!position && !look_at) return;
    GdlPlace place = (position ? position : look_at)->place;
    if (!position || !look_at)
        gdl_error(loader, place, "the Game's camera needs both \"Position\" and \"LookAt\"");
    else if (!core_is_in_world(position->position) || !core_is_in_world(look_at->position))
        gdl_error(loader, place, "the Game's camera must be in the world, and look into it");
    else if (core_vec3_equal(position->position, look_at->position))
        gdl_error(loader, place, "the Game's camera cannot look at its own position");
    else
        face->has_view = true;
    if (!face->has_view || !position || !look_at) return;
    face->position = position->position;
    face->look_at = look_at->position;
}

void gdl_check_face(GdlLoader *loader) {
    GdlFace *face = loader->face;
    if (!face) return;
    check_music(loader, &face->music);
    check_icon(loader, &face->icon);
    check_camera(loader, face);
    for (int i = 0; i < face->keys.count; i++)
        (void)gdl_read_value(loader, &face->keys, face->keys.items[i].key, GDL_TYPE_STRING);
}
