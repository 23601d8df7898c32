#include "app/window/game/keymap_file.h"

#include "app/options/values.h"
#include "app/terminal/console.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/os/lines.h"
#include "core/os/path.h"
#include "engine/files/shipped.h"
#include "engine/files/user_folders.h"
#include "gdl/compile/controls.h"
#include "gdl/syntax/face.h"

#include <errno.h>

// The file is read whole.
enum { LARGEST_FILE = 1 << 20, VALUE_BYTES = APP_MAX_TRIGGERS * sizeof(AppTriggerName) };

void app_keymap_default_path(char path[PATH_MAX]) {
    if (!engine_user_path(CORE_USER_SETTINGS, "keys.txt", path)) path[0] = '\0';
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

static bool read_triggers(int triggers[APP_MAX_TRIGGERS], char *list, CoreError *error) {
    memset(triggers, 0, APP_MAX_TRIGGERS * sizeof *triggers);
    for (int count = 0; list;) {
        const char *name = cut(&list, ',');
        if (!name[0]) continue;
        if (count == APP_MAX_TRIGGERS)
            return core_fail(error, "a control can have at most %d keys", APP_MAX_TRIGGERS);
        if (!app_trigger_read(name, &triggers[count++], error)) return false;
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

static AppGameControl *find_control(AppKeymap *keymap, char *label, CoreError *error) {
    tidy_sign(label);
    AppGameControl *control = app_keymap_control(keymap, label);
    if (!control)
        core_fail(error, "there can be at most %d controls, with names under %d bytes",
                  APP_MAX_GAME_CONTROLS, APP_CONTROL_NAME_BYTES);
    return control;
}

static bool read_line(void *context, CoreTextLine whole, CoreError *error) {
    AppKeymap *keymap = context;
    char *line = whole.text + strspn(whole.text, " \t");
    if (!line[0] || line[0] == '#') return true;
    char *label = cut(&line, '=');
    if (!line || !label[0])
        return core_fail(error, "expected a line such as 'Jump = Space, Pad A'");
    AppSetting setting = app_setting_find(label);
    if (setting < APP_SETTING_COUNT) return read_setting(keymap, setting, cut(&line, '\n'), error);
    AppGameControl *control = find_control(keymap, label, error);
    if (!control) return false;
    control->is_chosen = true;
    return read_triggers(control->triggers, line, error);
}

static bool read_preset(AppKeymap *keymap, const GdlProperty *key, CoreError *error) {
    char label[APP_CONTROL_NAME_BYTES + 1], list[2 * VALUE_BYTES];
    (void)snprintf(label, sizeof label, "%s", key->key);
    (void)snprintf(list, sizeof list, "%s", key->value.string);
    if (!label[0] || label[0] == '#' || strchr(label, '='))
        return core_fail(error, "a control with this name can have no keys");
    AppGameControl *control = find_control(keymap, label, error);
    return control && (control->has_preset = read_triggers(control->preset, list, error));
}

bool app_keymap_preset(AppKeymap *keymap, const GdlGame *game) {
    const GdlFace *face = gdl_game_face(game);
    bool are_sound = true;
    app_keymap_forget_presets(keymap);
    for (int i = 0; face && i < face->keys.count; i++) {
        CoreError error, report;
        if (read_preset(keymap, &face->keys.items[i], &error)) continue;
        gdl_game_explain(game, face->keys.items[i].value.place, "error", error.message, &report);
        app_print_report(report.message);
        are_sound = false;
    }
    return are_sound;
}

void app_keymap_warn_of_unread(const AppKeymap *keymap, const GdlGame *game) {
    const GdlFace *face = gdl_game_face(game);
    const GdlProgram *program = gdl_game_program(game);
    for (int i = 0; face && i < face->keys.count; i++) {
        const GdlProperty *key = &face->keys.items[i];
        char label[APP_CONTROL_NAME_BYTES + 1];
        (void)snprintf(label, sizeof label, "%s", key->key);
        if (label[0]) tidy_sign(label);
        CoreSuggestion suggestion = {.typed = label};
        bool is_unread = false;
        for (int j = 0; j < keymap->count; j++) {
            const AppGameControl *control = &keymap->controls[j];
            if (control == app_keymap_tracing(keymap) ||
                gdl_control_readership(program, control->name, control->sign != 0) != GDL_UNREAD)
                core_suggestion_offer(&suggestion, control->label);
            else
                is_unread |= strcmp(control->label, label) == 0;
        }
        if (!is_unread) continue;
        for (int j = 0; j < program->reading_count; j++)
            if (!program->readings[j].is_axis)
                core_suggestion_offer(&suggestion, program->readings[j].start);
        CoreError cause, report;
        core_fail(&cause, "the game reads no control named '%s'%s", label,
                  core_hint(suggestion.best).text);
        gdl_game_explain(game, key->place, "warning", cause.message, &report);
        app_print_report(report.message);
    }
}

static bool is_absent(const char *path) {
    return core_path_status(path).kind == CORE_PATH_UNREACHABLE &&
           (errno == ENOENT || errno == ENOTDIR);
}

bool app_keymap_read(AppKeymap *keymap, const char *path, CoreError *error) {
    CoreLineReader reader = {read_line, keymap, CORE_LINE_LONE_COMMENT_ADVICE};
    return is_absent(path) || core_lines_read_file(reader, path, LARGEST_FILE, error);
}

// A line for each setting, and then one for each control.
typedef struct {
    const char *label;
    char value[VALUE_BYTES];
    bool is_chosen, is_changed, is_of_this_game;
} Entry;

enum { MAX_ENTRIES = APP_SETTING_COUNT + APP_MAX_GAME_CONTROLS };

typedef struct {
    Entry entries[MAX_ENTRIES];
    int count;
    bool is_written[MAX_ENTRIES];
    const char *line_end;
    CoreOutput output;
} Writer;

static void list_entries(Writer *writer, const AppKeymap *keymap) {
    for (AppSetting setting = 0; setting < APP_SETTING_COUNT; setting++) {
        const AppSettingInfo *info = app_setting_info(setting);
        Entry *entry = &writer->entries[writer->count++];
        *entry = (Entry){info->label, "", keymap->settings[setting] != info->usual,
                         keymap->is_setting_changed[setting], true};
        app_keymap_name_setting(keymap, setting, entry->value, sizeof entry->value);
    }
    for (int i = 0; i < keymap->count; i++) {
        const AppGameControl *control = &keymap->controls[i];
        Entry *entry = &writer->entries[writer->count++];
        *entry =
            (Entry){control->label, "", control->is_chosen, control->is_changed, control->is_read};
        app_control_name_triggers(control, APP_KEYBOARD | APP_MOUSE | APP_GAMEPAD, NULL,
                                  entry->value, sizeof entry->value);
    }
}

static void put(Writer *writer, const char *text) {
    (void)core_output_write(&writer->output, text, strlen(text));
}

static void write_entry(Writer *writer, int index) {
    const Entry *entry = &writer->entries[index];
    const char *parts[] = {entry->is_chosen ? "" : "# ", entry->label, " = ", entry->value,
                           writer->line_end};
    for (size_t i = 0; i < CORE_COUNT(parts); i++) put(writer, parts[i]);
    writer->is_written[index] = true;
}

static void write_afresh(Writer *writer) {
    put(writer, "# Your keys for games in voxkiln, named as on a US keyboard.\n"
                "# A line that starts with # shows what is usual.\n\n");
    for (int i = 0; i < writer->count; i++)
        if (writer->entries[i].is_chosen || writer->entries[i].is_of_this_game)
            write_entry(writer, i);
}

// The entry that the line sets, or -1. It cuts the line up.
static int entry_of(const Writer *writer, char *line) {
    char *label = cut(&line, '=');
    if (!line || !label[0]) return -1;
    AppSetting setting = app_setting_find(label);
    if (setting < APP_SETTING_COUNT) return (int)setting;
    tidy_sign(label);
    for (int i = APP_SETTING_COUNT; i < writer->count; i++)
        if (strcmp(writer->entries[i].label, label) == 0) return i;
    return -1;
}

// Copies it byte for byte, unless it sets something that has changed.
static void revise_line(Writer *writer, const char *line, size_t length) {
    CoreText text;
    bool is_text = core_text_decode((const uint8_t *)line, length, &text) == CORE_TEXT_DECODED;
    int index = is_text ? entry_of(writer, text.bytes) : -1;
    core_text_free(&text);
    if (index >= 0 && writer->entries[index].is_changed) {
        write_entry(writer, index);
        return;
    }
    (void)core_output_write(&writer->output, line, length);
    put(writer, writer->line_end);
}

static void revise(Writer *writer, const char *text) {
    if (strstr(text, "\r\n")) writer->line_end = "\r\n";
    while (*text) {
        size_t length = strcspn(text, "\r\n");
        revise_line(writer, text, length);
        text += length;
        text += *text == '\r';
        text += *text == '\n';
    }
    for (int i = 0; i < writer->count; i++)
        if (writer->entries[i].is_changed && writer->entries[i].is_chosen && !writer->is_written[i])
            write_entry(writer, i);
}

static bool write_file(const AppKeymap *keymap, const char *path, const char *old_text,
                       CoreError *error) {
    Writer writer = {.line_end = "\n"};
    list_entries(&writer, keymap);
    if (!engine_create_folders_of(path, error) || !core_output_open(&writer.output, path, error))
        return false;
    if (old_text)
        revise(&writer, old_text);
    else
        write_afresh(&writer);
    return core_output_commit(&writer.output, error);
}

bool app_keymap_write(AppKeymap *keymap, const char *path, CoreError *error) {
    if (!path[0]) return core_fail(error, "there is nowhere to keep them: set HOME");
    CoreBytes old = {0};
    if (!is_absent(path) && !core_file_read(path, LARGEST_FILE, &old, error)) return false;
    CoreText text; // Lines can be added only to UTF-8.
    bool is_written = core_text_accept(old.bytes, old.size, path, &text, error) &&
                      write_file(keymap, path, (const char *)old.bytes, error);
    core_text_free(&text);
    core_bytes_free(&old);
    if (!is_written) return false;
    memset(keymap->is_setting_changed, false, sizeof keymap->is_setting_changed);
    for (int i = 0; i < keymap->count; i++) keymap->controls[i].is_changed = false;
    return true;
}
