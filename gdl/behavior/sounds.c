#include "gdl/behavior/sounds.h"

#include "core/base/text.h"

#include <string.h>

const char *const gdl_sound_names[GDL_BUILT_IN_SOUNDS] = {
    [GDL_SOUND_DIG] = "dig",     [GDL_SOUND_PLACE] = "place",   [GDL_SOUND_HIT] = "hit",
    [GDL_SOUND_BURST] = "burst", [GDL_SOUND_THUD] = "thud",     [GDL_SOUND_EXPLOSION] = "explosion",
    [GDL_SOUND_HURT] = "hurt",   [GDL_SOUND_DIE] = "die",       [GDL_SOUND_SHOT] = "shot",
    [GDL_SOUND_ZAP] = "zap",     [GDL_SOUND_SWING] = "swing",   [GDL_SOUND_STEP] = "step",
    [GDL_SOUND_JUMP] = "jump",   [GDL_SOUND_SPLASH] = "splash", [GDL_SOUND_DOOR] = "door",
    [GDL_SOUND_SHUT] = "shut",   [GDL_SOUND_CLICK] = "click",   [GDL_SOUND_PICKUP] = "pickup",
    [GDL_SOUND_BELL] = "bell",   [GDL_SOUND_ALARM] = "alarm",   [GDL_SOUND_BLEAT] = "bleat",
    [GDL_SOUND_HOWL] = "howl",   [GDL_SOUND_GROWL] = "growl",   [GDL_SOUND_WIN] = "win",
    [GDL_SOUND_LOSE] = "lose",
};

bool gdl_names_sound_file(const char *text) {
    enum { SUFFIX_LENGTH = 4 };
    size_t length = strlen(text);
    if (length <= SUFFIX_LENGTH) return false;
    const char *suffix = text + length - SUFFIX_LENGTH;
    return core_text_equal_any_case(suffix, SUFFIX_LENGTH, ".wav") ||
           core_text_equal_any_case(suffix, SUFFIX_LENGTH, ".ogg");
}

int gdl_find_sound(const GdlSoundFiles *own, const char *name) {
    for (int i = 0; i < GDL_BUILT_IN_SOUNDS; i++)
        if (strcmp(name, gdl_sound_names[i]) == 0) return i;
    for (int i = 0; i < own->count; i++)
        if (strcmp(name, own->files[i].name) == 0) return GDL_BUILT_IN_SOUNDS + i;
    return -1;
}
