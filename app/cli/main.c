#include "app/cli/commands.h"
#include "app/cli/double_click.h"
#include "app/options/formats.h"
#include "app/options/scenes_folder.h"
#include "core/base/suggest.h"
#include "core/os/memory.h"
#include "core/os/process.h"
#include "core/os/signals.h"
#include "engine/files/shipped.h"
#include "net/keys/invite.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const char *name, *job;
    AppStatus (*run)(int argc, char **argv);
} Command;

static const Command commands[] = {
    {"play", "Play a game, or fly through a scene, in a window", app_command_play},
    {"render", "Draw a picture or a film with no display", app_command_render},
    {"map", "Draw a scene as zoomable tiles, with a web page", app_command_map},
    {"compare", "Measure how two pictures differ", app_command_compare},
    {"check", "Report every error and warning in a game", app_command_check},
    {"run", "Simulate a game with no display", app_command_run},
    {"serve", "Run a game for guests to join, with no display", app_command_serve},
    {"edit", "Change a world's cells by a script", app_command_edit},
    {"export", "Write a scene as a mesh, a voxel model or text", app_command_export},
    {"info", "Describe a scene and its octree", app_command_info},
    {"verify", "Check a saved world for damage", app_command_verify},
    {"new", "Write a small game to start from", app_command_new},
    {"pack", "Make a game into a zip that a friend can start", app_command_pack},
    {"bench", "Time one view", app_command_bench},
};

static void print_help(FILE *stream) {
    (void)fprintf(stream,
                  "Usage: voxkiln COMMAND [ARGUMENTS]\n\n"
                  "Draws endless voxel landscapes (.gdl) and models (%s).\n\n"
                  "Commands:\n",
                  app_list_extensions(APP_MODEL_FORMATS).text);
    for (size_t i = 0; i < CORE_COUNT(commands); i++)
        (void)fprintf(stream, "  %-10s %s\n", commands[i].name, commands[i].job);
    (void)fputs("\nOptions:\n"
                "  --scenes                  List the shipped scenes and their files.\n"
                "  --version                 Print the version.\n"
                "  -h, --help                Show this help; after a command, that command's.\n"
                "\nExample:\n  voxkiln render sheeponia -o out.png\n",
                stream);
}

// For a word that is no command, but what one takes.
static void suggest_commands_for(const char *word) {
    if (net_invite_parse(word, &(NetInvite){0}, &(CoreError){0})) {
        app_print_shell_word(stderr, "To join that game: voxkiln play --join ", word);
        (void)fputc('\n', stderr);
    } else if (core_path_extension(word) ||
               engine_find_scene(app_scenes_folder(), word, (char[PATH_MAX]){0}, &(CoreError){0})) {
        app_print_shell_word(stderr, "To open it in a window: voxkiln play ", word);
        app_print_shell_word(stderr, "\nTo draw a picture of it: voxkiln render ", word);
        (void)fputs(" -o out.png\n", stderr);
    }
}

// argv[0] is the command's name.
static AppStatus run_command(int argc, char **argv) {
    CoreSuggestion suggestion = {.typed = argv[0]};
    for (size_t i = 0; i < CORE_COUNT(commands); i++) {
        if (strcmp(argv[0], commands[i].name) == 0) return commands[i].run(argc, argv);
        core_suggestion_offer(&suggestion, commands[i].name);
    }
    core_suggestion_offer(&suggestion, "--help");
    core_suggestion_offer(&suggestion, "--scenes");
    core_suggestion_offer(&suggestion, "--version");
    CoreHint hint = core_hint(suggestion.best);
    app_error("unknown %s '%s'%s", argv[0][0] == '-' ? "option" : "command", argv[0], hint.text);
    if (argv[0][0] != '-') suggest_commands_for(argv[0]);
    (void)fputs("Try 'voxkiln --help'.\n", stderr);
    return APP_WRONG_USAGE;
}

static void print_scene(const char *name, const char *path) { printf("%-12s %s\n", name, path); }

static AppStatus dispatch(int argc, char **argv) {
    if (argc < 2) {
        const AppStatus status = app_answer_double_click();
        if (status == APP_WRONG_USAGE) print_help(stderr);
        return status;
    }
    const char *word = argv[1];
    if (strcmp(word, "--version") == 0) {
        printf("voxkiln %s\n", VOXKILN_VERSION);
        return APP_DONE;
    }
    if (strcmp(word, "--scenes") == 0) {
        CoreError error;
        if (engine_list_shipped_scenes(app_scenes_folder(), print_scene, &error)) return APP_DONE;
        return app_error("%s", error.message);
    }
    if (strcmp(word, "--help") != 0 && strcmp(word, "-h") != 0 && strcmp(word, "help") != 0)
        return run_command(argc - 1, argv + 1);
    if (argc > 2) return run_command(2, (char *[]){argv[2], "--help", NULL});
    print_help(stdout);
    return APP_DONE;
}

int main(int argc, char **argv) {
    core_process_start(argv);
    core_signals_ignore_failed_writes();
    core_memory_fit_address_cap();
    AppStatus status = dispatch(argc, argv);
    if (status == APP_DONE && app_has_skipped_damage()) status = APP_FAILED;
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout)) return (int)status;
    return (int)app_error("cannot write to standard output%s%s", errno ? ": " : "",
                          errno ? strerror(errno) : "");
}
