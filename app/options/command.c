#include "app/options/command.h"

#include "app/options/scenes_folder.h"
#include "core/base/suggest.h"
#include "engine/files/packed.h"

#include <assert.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    GETOPT_OPERAND = 1,      // What getopt_long returns for a word that is no option.
    GETOPT_FIRST_LONG = 256, // What it returns for the first row of the table: past any letter.
    HELP_COLUMN = 28,
    HELP_WIDTH = 80,
};

AppOption *app_add_option(AppCommand *command, const char *name, const char *form, const char *help,
                          AppValue value) {
    assert(command->option_count < APP_MAX_OPTIONS);
    AppOption *option = &command->options[command->option_count++];
    *option = (AppOption){.name = name, .form = form, .help = help, .value = value};
    return option;
}

void app_add_flag(AppCommand *command, const char *name, const char *help, bool *flag) {
    app_add_option(command, name, NULL, help, (AppValue){0})->value.target = flag;
}

void app_add_operand(AppCommand *command, const char *form, const char *help, const char **value) {
    assert(command->operand_count < APP_MAX_OPERANDS);
    command->operands[command->operand_count++] = (AppOperand){form, help, value};
}

AppOption *app_add_output(AppCommand *command, const char *help, const char **path) {
    AppOption *option = app_add_option(command, "output", "OUT", help, app_text_value(path));
    option->letter = 'o';
    option->is_required = true;
    return option;
}

typedef struct {
    char text[64];
} Usage;

// As "-o OUT" or "--ticks N".
static Usage usage_of(const AppOption *option) {
    Usage usage;
    if (option->letter)
        (void)snprintf(usage.text, sizeof usage.text, "-%c %s", option->letter, option->form);
    else
        (void)snprintf(usage.text, sizeof usage.text, "--%s %s", option->name, option->form);
    return usage;
}

bool app_was_given(const AppCommand *command, const char *option_name) {
    for (int i = 0; i < command->option_count; i++)
        if (strcmp(command->options[i].name, option_name) == 0)
            return command->options[i].was_given;
    return false;
}

bool app_check_needs(const AppCommand *command, const char *const needs[][2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!app_was_given(command, needs[i][0]) || app_was_given(command, needs[i][1])) continue;
        app_usage_error(command, "--%s needs --%s", needs[i][0], needs[i][1]);
        return false;
    }
    return true;
}

AppStatus app_usage_error(const AppCommand *command, const char *format, ...) {
    char message[2 * sizeof(CoreError)];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    app_error("%s", message);
    (void)fprintf(stderr, "Try 'voxkiln %s --help'.\n", command->name);
    return APP_WRONG_USAGE;
}

// Ends a line that has reached `column`, keeping the words between `indent` and the margin.
static void print_wrapped(const char *text, int column, int indent) {
    if (column > 0 && column + 2 > indent) column = HELP_WIDTH;
    while (*text) {
        int length = (int)strcspn(text, " ");
        if (column + 1 + length > HELP_WIDTH) {
            putchar('\n');
            column = 0;
        }
        int gap = column < indent ? indent - column : column > 0;
        printf("%*s%.*s", gap, "", length, text);
        column += gap + length;
        text += length + (text[length] == ' ');
    }
    putchar('\n');
}

// The SCENE that a packed program takes if none is named, or NULL.
static EnginePackedGame *usual_scene(const AppCommand *command) {
    static EnginePackedGame game; // It must outlive the command.
    const bool takes_scene =
        command->operand_count == 1 && strcmp(command->operands[0].form, "SCENE") == 0;
    return takes_scene && engine_find_packed_game(app_scenes_folder(), &game) ? &game : NULL;
}

static void print_help(const AppCommand *command) {
    printf("Usage: voxkiln %s", command->name);
    for (int i = 0; i < command->operand_count; i++)
        printf(" %s%s", command->operands[i].form, command->takes_many_scenes ? "..." : "");
    for (int i = 0; i < command->option_count; i++)
        if (command->options[i].is_required) printf(" %s", usage_of(&command->options[i]).text);
    printf(" [OPTIONS]\n\n");
    print_wrapped(command->about, 0, 0);
    putchar('\n');
    for (int i = 0; i < command->operand_count; i++) {
        const AppOperand *operand = &command->operands[i];
        print_wrapped(operand->help, printf("  %s", operand->form), HELP_COLUMN);
    }
    const EnginePackedGame *usual = usual_scene(command);
    if (usual) printf("%*sDefault: %s.\n", HELP_COLUMN, "", usual->name);
    printf("\nOptions:\n");
    for (int i = 0; i < command->option_count; i++) {
        const AppOption *option = &command->options[i];
        int column = option->letter ? printf("  -%c, ", option->letter) : printf("  ");
        column += printf("--%s", option->name);
        if (option->form) column += printf(" %s", option->form);
        print_wrapped(option->help, column, HELP_COLUMN);
    }
    printf("\nExample:\n  voxkiln %s %s\n", command->name, command->example);
}

// The name in a word such as "--size=64x64".
typedef struct {
    char text[80];
} OptionName;

static OptionName name_in(const char *word) {
    OptionName name;
    word += strspn(word, "-");
    (void)snprintf(name.text, sizeof name.text, "%.*s", (int)strcspn(word, "="), word);
    return name;
}

static AppStatus refuse_unknown_option(const AppCommand *command, const char *word) {
    OptionName typed = name_in(word);
    CoreSuggestion suggestion = {.typed = typed.text};
    const char *completion = NULL;
    for (int i = command->option_count - 1; i >= 0; i--) {
        const char *name = command->options[i].name;
        core_suggestion_offer(&suggestion, name);
        if (typed.text[0] && strncmp(name, typed.text, strlen(typed.text)) == 0) completion = name;
    }
    const char *best = completion ? completion : suggestion.best;
    if (!best) return app_usage_error(command, "unknown option '%s'", word);
    return app_usage_error(command, "unknown option '%s'; did you mean '--%s'?", word, best);
}

// Abbreviations do not count, though getopt_long accepts them: a new option would change what
// they mean in someone's script.
static AppOption *find_option(AppCommand *command, int code, const char *word) {
    OptionName typed = name_in(word);
    for (int i = 0; i < command->option_count; i++) {
        AppOption *option = &command->options[i];
        if (code == GETOPT_FIRST_LONG + i && strcmp(option->name, typed.text) == 0) return option;
        if (option->letter && code == option->letter) return option;
    }
    return NULL;
}

static AppStatus take_option(AppCommand *command, int code, const char *word) {
    bool is_malformed = code == '?' || code == ':';
    AppOption *option = find_option(command, is_malformed ? optopt : code, word);
    // "-ortho" would otherwise write a file called "rtho".
    if (!option || (word[1] != '-' && word[2] && strchr(word, '.') == NULL))
        return refuse_unknown_option(command, word);
    option->was_given = true;
    if (!option->form) {
        if (is_malformed) return app_usage_error(command, "--%s takes no value", option->name);
        if (option->value.target) *(bool *)option->value.target = true;
        return APP_DONE;
    }
    if (is_malformed || (!strchr(word, '=') && strncmp(optarg, "--", 2) == 0))
        return app_usage_error(command, "--%s needs a value: %s", option->name, option->form);
    option->text = optarg;
    CoreError error;
    if (option->value.read(&option->value, optarg, &error)) return APP_DONE;
    return app_usage_error(command, "--%s '%s': %s", option->name, optarg, error.message);
}

// getopt_long has no more use for the words before this one.
static AppStatus take_operand(AppCommand *command, char **argv, int index, char *word) {
    if (command->takes_many_scenes) {
        argv[index + 1] = word;
        command->scenes = (AppWords){argv + 1, index + 1};
        index = 0;
    }
    if (index >= command->operand_count)
        return app_usage_error(command, "unexpected argument '%s'", word);
    if (!word[0]) return app_usage_error(command, "%s is empty", command->operands[index].form);
    *command->operands[index].value = word;
    return APP_DONE;
}

static AppStatus complete_operands(AppCommand *command, char **argv, int count) {
    const char *instead = command->in_place_of_operands;
    if (count >= command->operand_count || (instead && app_was_given(command, instead)))
        return APP_DONE;
    EnginePackedGame *usual = usual_scene(command);
    return usual ? take_operand(command, argv, count, usual->path)
                 : app_usage_error(command, "%s is missing", command->operands[count].form);
}

static AppStatus check_required(const AppCommand *command) {
    for (int i = 0; i < command->option_count; i++) {
        const AppOption *option = &command->options[i];
        if (option->is_required && !option->was_given)
            return app_usage_error(command, "%s is missing", usage_of(option).text);
    }
    return APP_DONE;
}

typedef struct {
    struct option names[APP_MAX_OPTIONS + 1];
    char letters[2 * APP_MAX_OPTIONS + 3];
} GetoptTables;

static GetoptTables getopt_tables(const AppCommand *command) {
    GetoptTables tables = {.letters = "-:"}; // Keep the words in order, and print nothing.
    char *letter = tables.letters + strlen(tables.letters);
    for (int i = 0; i < command->option_count; i++) {
        const AppOption *option = &command->options[i];
        tables.names[i] = (struct option){.name = option->name,
                                          .has_arg = option->form ? required_argument : no_argument,
                                          .val = GETOPT_FIRST_LONG + i};
        if (option->letter) *letter++ = option->letter;
        if (option->letter && option->form) *letter++ = ':';
    }
    return tables;
}

bool app_command_parse(AppCommand *command, int argc, char **argv, AppStatus *status) {
    app_add_option(command, "help", NULL, "Show this help.", (AppValue){0})->letter = 'h';
    GetoptTables tables = getopt_tables(command);
    int operand_count = 0;
    *status = APP_DONE;
    optind = 0; // Starts getopt_long afresh.
    while (*status == APP_DONE) {
        char *word = argv[core_max(optind, 1)];
        int code = getopt_long(argc, argv, tables.letters, tables.names, NULL);
        if (code == -1) break;
        *status = code == GETOPT_OPERAND ? take_operand(command, argv, operand_count++, word)
                                         : take_option(command, code, word);
        if (*status == APP_DONE && app_was_given(command, "help")) {
            print_help(command);
            return false;
        }
    }
    for (int i = optind; i < argc && *status == APP_DONE; i++) // The words after "--".
        *status = take_operand(command, argv, operand_count++, argv[i]);
    if (*status == APP_DONE) *status = complete_operands(command, argv, operand_count);
    if (*status == APP_DONE) *status = check_required(command);
    return *status == APP_DONE;
}
