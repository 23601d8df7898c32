// The option table from which each command's command line is read and explained.
//
//     AppCommand command = {.name = "play", .about = "...", .example = "sheeponia --fly"};
//     app_add_flag(&command, "fly", "Start in the air.", &flies);
//     app_add_scene(&command, &scene_options);
//     AppStatus status;
//     if (!app_command_parse(&command, argc, argv, &status)) return status;
#ifndef APP_OPTIONS_COMMAND_H
#define APP_OPTIONS_COMMAND_H
#include "app/options/values.h"
#include "app/terminal/host.h"
#include "core/os/path.h"

typedef struct {
    const char *name; // Without its dashes.
    char letter;      // Of its short form, if it has one.
    const char *form; // Of its value, as in "WxH". NULL if it takes none.
    const char *help;
    AppValue value;
    bool is_required, was_given;
    const char *text; // Its value as typed, or NULL.
} AppOption;

typedef struct {
    const char *form, *help;
    const char **value;
} AppOperand;

typedef struct {
    char *const *at;
    int count;
} AppWords;

enum { APP_MAX_OPTIONS = 96, APP_MAX_OPERANDS = 2 };

typedef struct {
    const char *name;
    const char *about;   // A sentence or two, for --help.
    const char *example; // What follows "voxkiln NAME".
    AppOption options[APP_MAX_OPTIONS];
    AppOperand operands[APP_MAX_OPERANDS];
    int option_count, operand_count;
    const char *in_place_of_operands; // An option with which they may be left out, or NULL.
    bool takes_many_scenes;           // Its one operand may be repeated,
    AppWords scenes;                  // and these are all. They are moved to the front of `argv`.
} AppCommand;

// A value keeps what it held unless the command line sets it. Strings must outlive the command.
AppOption *app_add_option(AppCommand *command, const char *name, const char *form, const char *help,
                          AppValue value);
void app_add_flag(AppCommand *command, const char *name, const char *help, bool *flag);
void app_add_operand(AppCommand *command, const char *form, const char *help, const char **value);
AppOption *app_add_output(AppCommand *command, const char *help, const char **path); // Required.
// Sets the defaults of a command that prints and edits nothing, and adds SCENE with --level,
// --seed, --world, --threads, --memory, --simd and the options for importing.
void app_add_scene(AppCommand *command, VxkWorldDef *def);

// False when the command should end with `status`, having printed its help or a mistake.
bool app_command_parse(AppCommand *command, int argc, char **argv, AppStatus *status);
bool app_was_given(const AppCommand *command, const char *option_name);
// The first option of each pair needs the second. Prints what is wrong.
bool app_check_needs(const AppCommand *command, const char *const needs[][2], size_t count);

// Only then may Ctrl-C be held back: a write to a pipe can wait for ever.
bool app_is_ordinary_output(const char *path);
bool app_names_linear_picture(const char *path); // A .pfm or an .exr.
// Before long work: can a picture be saved at `path`? These print what is wrong.
AppStatus app_check_picture_name(const AppCommand *command, const char *path,
                                 VxkPixelFormat format);
AppStatus app_check_picture_output(const AppCommand *command, const char *path,
                                   VxkPixelFormat format);

// Prints a mistake in the command line and points to --help. Returns APP_WRONG_USAGE.
AppStatus app_usage_error(const AppCommand *command, const char *format, ...) CORE_PRINTF(2, 3);
#endif
