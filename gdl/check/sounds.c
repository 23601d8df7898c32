// A sound's name may reach a call through attributes and parameters, so every string that is
// written like the name of a sound file is taken for one.
#include "gdl/check/check.h"
#include "gdl/check/pictures.h"
#include "gdl/check/sound_formats.h"

static bool fail_for_format(const char *name, const GdlSoundFormat *format, CoreError *error) {
    if (format->kind == GDL_NO_SOUND)
        return core_fail(error, "%s: is neither a WAV nor an Ogg file", name);
    if (format->kind == GDL_DAMAGED_SOUND)
        return core_fail(error, "%s: is cut short or damaged", name);
    return core_fail(error, "%s: is %s, which cannot be played (" GDL_SOUND_FORMATS ")", name,
                     format->codec);
}

static bool read_file(GdlLoader *loader, GdlSoundFile *file, GdlSoundFormat *format,
                      CoreError *error) {
    const GdlLoadOptions *options = &loader->options;
    CoreBytes *contents = &loader->included;
    core_bytes_free(contents); // An atlas leaves its last file there.
    if (!options->load_include) return core_fail(error, "sounds cannot be loaded here");
    if (!options->load_include(options->context, file->name, false, contents, error)) return false;
    *format = gdl_sound_format(contents->bytes, contents->size);
    size_t total = contents->size;
    for (int i = 0; i < loader->sounds.count; i++) total += loader->sounds.files[i].size;
    if (total > GDL_MAX_SOUND_BYTES)
        return core_fail(error, "a game has at most %d MB of sound files",
                         GDL_MAX_SOUND_BYTES >> 20);
    double seconds = loader->sound_seconds + format->seconds;
    if (seconds > 60 * GDL_MAX_SOUND_MINUTES)
        return core_fail(error, "a game has at most %d minutes of sound", GDL_MAX_SOUND_MINUTES);
    if (!gdl_sound_is_playable(format)) return fail_for_format(file->name, format, error);
    loader->sound_seconds = seconds;
    CoreBytes sound = {contents->bytes, format->size};
    gdl_keep_file(loader, file->name, false, sound);
    file->size = sound.size;
    file->bytes = memcpy(gdl_allocate(loader, file->size, 1), sound.bytes, file->size);
    return true;
}

void gdl_load_named_files(GdlLoader *loader, const GdlValue *value) {
    GdlSoundFiles *sounds = &loader->sounds;
    for (int i = 0; value->type & GDL_TYPE_COLLECTION && i < value->count; i++)
        gdl_load_named_files(loader, &value->members[i]);
    gdl_note_picture(loader, value);
    if (value->type != GDL_TYPE_STRING || !gdl_names_sound_file(value->string) ||
        gdl_table_add(loader, sounds, value->string, loader))
        return;
    if (sounds->count == GDL_MAX_SOUND_FILES) {
        gdl_error_once(loader, value->place, "a game has at most %d sound files",
                       GDL_MAX_SOUND_FILES);
        return;
    }
    GdlSoundFile file = {.name = value->string};
    CoreError error;
    GdlSoundFormat format = {0};
    if (!read_file(loader, &file, &format, &error)) {
        gdl_stop_if_out_of_memory(loader, &error);
        bool is_error = loader->options.checks_sounds && format.kind == GDL_OTHER_CODEC;
        (is_error ? gdl_error_once : gdl_warning_once)(
            loader, value->place, "%s, so this sound is silent", error.message);
    }
    core_bytes_free(&loader->included);
    GDL_APPEND(loader, GdlSoundFile, sounds->files, sounds->count, file);
}

void gdl_check_sound_name(GdlLoader *loader, const GdlValue *name) {
    if (gdl_names_sound_file(name->string) || gdl_find_sound(&loader->sounds, name->string) >= 0)
        return;
    CoreSuggestion suggestion = {.typed = name->string};
    for (int i = 0; i < GDL_BUILT_IN_SOUNDS; i++)
        gdl_offer_name(loader, &suggestion, gdl_sound_names[i]);
    gdl_error(loader, name->place, "\"%s\" is not a built-in sound, a .wav or an .ogg%s",
              gdl_shown(loader, name->string), gdl_suggest(loader, &suggestion));
}
