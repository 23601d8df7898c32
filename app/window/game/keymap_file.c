#include "app/window/game/keymap_file.h"

#include "app/commands/values.h"
#include "app/scene_files.h"
#include "core/path.h"
#include "core/text.h"

#include <errno.h>
#include <stdlib.h>

enum { LARGEST_FILE = 1 << 20, VALUE_BYTES = APP_MAX_TRIGGERS * sizeof(AppTriggerName) };

void app_keymap_default_path(char path[PATH_MAX]) {
    const char *config = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    bool has_config = config && config[0] == '/'; // The XDG specification ignores a relative one.
    if ((!has_config && !(home && home[0])) ||
        snprintf(path, PATH_MAX, "%s%s/voxkiln/keys.txt", has_config ? config : home,
                 has_config ? "" : "/.config") >= PATH_MAX)
        path[0] = '\0';
}

// Cuts off and trims what comes before the separator. After the last part, *rest is NULL.
static char *cut(char **rest, char separator) {
    char *part = *rest + strspn(*rest, " \t"), *end = strchr(part, separator);
    *rest = end ? end + 1 : NULL;
    if (!end) end = part + strlen(part);
    while (end > part && (end[-1] == ' ' || end[-1] == '\t')) end--;
    *end = '\0';
    return part;
}

static bool read_setting(AppKeymap *keymap, AppSetting setting, const char *text,
                         CoreError *error) {
    static const char *const answers[] = {"no", "yes", NULL};
    const AppSettingInfo *info = app_setting_info(setting);
    int answer = 0;
    AppValue value = info->step == 1
                         ? app_choice_value(&answer, answers)
                         : app_real_value(&keymap->settings[setting], info->low, info->high);
    if (!value.read(&value, text, error)) return false;
    if (info->step == 1) keymap->settings[setting] = answer;
    return true;
}

static bool read_triggers(AppGameControl *control, char *list, CoreError *error) {
    memset(control->triggers, 0, sizeof control->triggers);
    control->is_chosen = true;
    for (int count = 0; list;) {
        const char *name = cut(&list, ',');
        if (!name[0]) continue;
        if (count == APP_MAX_TRIGGERS)
            return core_fail(error, "a control can have at most %d keys", APP_MAX_TRIGGERS);
        if (!app_trigger_read(name, &control->triggers[count++], error)) return false;
    }
    return true;
}

// "Vertical +" is half of an axis, with whatever blanks stand before its sign.
static void tidy_sign(char *label) {
    char *sign = label + strlen(label) - 1, *blank = sign;
    while (blank > label && (blank[-1] == ' ' || blank[-1] == '\t')) blank--;
    if (blank == sign || (*sign != '+' && *sign != '-')) return;
    *blank = ' ';
    memmove(blank + 1, sign, 2);
}

static bool read_line(AppKeymap *keymap, char *line, CoreError *error) {
    if (!line[0] || line[0] == '#') return true;
    char *label = cut(&line, '=');
    if (!line || !label[0])
        return core_fail(error, "expected a line such as 'Jump = Space, Pad A'");
    for (AppSetting setting = 0; setting < APP_SETTING_COUNT; setting++)
        if (core_text_equal_any_case(label, strlen(label), app_setting_info(setting)->label))
            return read_setting(keymap, setting, cut(&line, '\n'), error);
    tidy_sign(label);
    AppGameControl *control = app_keymap_control(keymap, label);
    return control ? read_triggers(control, line, error)
                   : core_fail(error, "there can be at most %d controls, with names under %d bytes",
                               APP_MAX_GAME_CONTROLS, APP_CONTROL_NAME_BYTES);
}

static bool read_lines(AppKeymap *keymap, const char *path, char *rest, CoreError *error) {
    CoreError cause;
    for (int number = 1; rest; number++) {
        char *line = cut(&rest, '\n');
        bool has_slashes = core_text_has_slash_comment(line);
        if (!read_line(keymap, line, &cause))
            return core_fail(error, "%s:%d: %s", path, number,
                             has_slashes ? CORE_TEXT_COMMENT_ADVICE
                                 ", and goes on a line of its own"
                                         : cause.message);
    }
    return true;
}

bool app_keymap_read(AppKeymap *keymap, const char *path, CoreError *error) {
    if (core_path_status(path).kind == CORE_PATH_UNREACHABLE &&
        (errno == ENOENT || errno == ENOTDIR))
        return true;
    CoreText text;
    bool is_read = core_text_read_file(path, LARGEST_FILE, "keys", &text, error) &&
                   read_lines(keymap, path, text.bytes, error);
    core_text_free(&text);
    return is_read;
}

static void write_line(CoreOutput *output, bool is_chosen, const char *label, const char *value) {
    const char *parts[] = {is_chosen ? "" : "# ", label, " = ", value, "\n"};
    for (size_t i = 0; i < CORE_COUNT(parts); i++)
        (void)core_output_write(output, parts[i], strlen(parts[i]));
}

bool app_keymap_write(const AppKeymap *keymap, const char *path, CoreError *error) {
    static const char head[] = "# Your keys for games in voxkiln, named as on a US keyboard.\n"
                               "# A line that starts with # shows what is usual.\n\n";
    if (!path[0]) return core_fail(error, "there is nowhere to keep them: set HOME");
    CoreOutput output;
    if (!app_create_folders_of(path, error) || !core_output_open(&output, path, error))
        return false;
    (void)core_output_write(&output, head, strlen(head));
    char value[VALUE_BYTES];
    for (AppSetting setting = 0; setting < APP_SETTING_COUNT; setting++) {
        const AppSettingInfo *info = app_setting_info(setting);
        app_keymap_name_setting(keymap, setting, value, sizeof value);
        write_line(&output, keymap->settings[setting] != info->usual, info->label, value);
    }
    for (int i = 0; i < keymap->count; i++) {
        const AppGameControl *control = &keymap->controls[i];
        app_control_name_triggers(control, APP_KEYBOARD | APP_MOUSE | APP_GAMEPAD, NULL, value,
                                  sizeof value);
        if (control->is_chosen || control->is_read)
            write_line(&output, control->is_chosen, control->label, value);
    }
    return core_output_commit(&output, error);
}
