#include "core/cells/pose.h"

#include "core/base/suggest.h"
#include "core/base/text.h"

#include <stdio.h>
#include <string.h>

static const char *const turn_words[CORE_TURNS] = {"north", "east", "south", "west"};
static const char *const tilt_words[CORE_TILT_COUNT] = {"upright", "flipped", "wall"};

void core_pose_vector(CorePose pose, float vector[3]) {
    const float y = vector[1];
    if (pose.tilt == CORE_FLIPPED) vector[1] = -y;
    if (pose.tilt == CORE_ON_WALL) {
        vector[1] = -vector[2];
        vector[2] = y;
    }
    for (int turn = 0; turn < pose.turn; turn++) {
        const float x = vector[0];
        vector[0] = -vector[2];
        vector[2] = x;
    }
}

static int find_word(const char *word, const char *const *words, int count) {
    for (int i = 0; i < count; i++)
        if (core_text_equal_any_case(word, strlen(word), words[i])) return i;
    return -1;
}

static int read_height(const char *word) {
    int height = 0;
    for (; *word >= '0' && *word <= '9' && height <= CORE_FULL_HEIGHT; word++)
        height = 10 * height + (*word - '0');
    return !*word && height >= 1 && height <= CORE_FULL_HEIGHT ? height : -1;
}

static bool refuse_word(const char *word, CoreError *error) {
    CoreSuggestion suggestion = {.typed = word};
    for (int i = 0; i < CORE_TURNS; i++) core_suggestion_offer(&suggestion, turn_words[i]);
    for (int i = 0; i < CORE_TILT_COUNT; i++) core_suggestion_offer(&suggestion, tilt_words[i]);
    const CoreHint hint = core_hint(suggestion.best);
    return core_fail(error,
                     "after a colon comes north, east, south, west, upright, flipped, wall or a "
                     "height from 1 to %d, and not '%s'%s",
                     CORE_FULL_HEIGHT, word, hint.text);
}

bool core_pose_parse(const char *text, size_t *name_length, CorePose *pose, CoreError *error) {
    static const char *const kinds[] = {"directions", "tilts", "heights"};
    uint8_t *const fields[] = {&pose->turn, &pose->tilt, &pose->height};
    *pose = (CorePose){0};
    *name_length = strcspn(text, ":");
    unsigned given = 0;
    for (const char *at = text + *name_length; *at; at += 1 + strcspn(at + 1, ":")) {
        char word[32];
        (void)snprintf(word, sizeof word, "%.*s", (int)strcspn(at + 1, ":"), at + 1);
        word[core_text_valid_length((const uint8_t *)word, strlen(word))] = '\0';
        core_make_printable(word);
        const int values[] = {find_word(word, turn_words, CORE_TURNS),
                              find_word(word, tilt_words, CORE_TILT_COUNT), read_height(word)};
        const int kind = values[0] >= 0 ? 0 : values[1] >= 0 ? 1 : 2;
        if (values[kind] < 0) return refuse_word(word, error);
        if (given >> kind & 1) return core_fail(error, "a voxel cannot have two %s", kinds[kind]);
        given |= 1U << kind;
        *fields[kind] = (uint8_t)values[kind];
    }
    return true;
}

CorePoseText core_pose_text(CorePose pose) {
    const bool has_turn = pose.turn || pose.tilt == CORE_ON_WALL;
    CorePoseText written;
    // A precision of 0 prints nothing for a height of 0.
    (void)snprintf(written.text, sizeof written.text, "%s%s%s%s%s%.0d", has_turn ? ":" : "",
                   has_turn ? turn_words[pose.turn] : "", pose.tilt ? ":" : "",
                   pose.tilt ? tilt_words[pose.tilt] : "", pose.height ? ":" : "",
                   pose.height % 100);
    return written;
}
