#include "gdl/check/face.h"

#include "gdl/check/check.h"
#include "gdl/check/pictures.h"
#include "gdl/check/presentation.h"

static void check_music(GdlLoader *loader, const GdlValue *music) {
    if (!music->string) return;
    const char *fault = gdl_music_fault(loader, music->string);
    if (fault) gdl_error(loader, music->place, "%s", fault);
    gdl_load_named_files(loader, music);
}

static void check_icon(GdlLoader *loader, const GdlValue *icon) {
    if (!icon->string) return;
    if (gdl_names_picture(icon->string))
        gdl_load_picture(loader, icon);
    else
        (void)gdl_resolve(loader, &(GdlName){icon->string, icon->place, NULL}, GDL_PICTURED_KINDS,
                          NULL);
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
    if (face->has_fixed_seed && face->has_random_seed)
        gdl_error(loader, face->place, "the Game cannot have both a FixedSeed and a RandomSeed");
    for (int i = 0; i < face->keys.count; i++)
        (void)gdl_read_value(loader, &face->keys, face->keys.items[i].key, GDL_TYPE_STRING);
}
