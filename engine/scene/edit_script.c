#include "engine/scene/edit_script.h"

#include "core/base/host.h"
#include "core/base/numbers.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/os/lines.h"
#include "engine/files/assets.h"
#include "engine/scene/blocks.h"
#include "engine/scene/internal.h"
#include "engine/scene/models.h"

enum { MAX_WORDS = 7, SAFE_DIGITS = 9 }; // So many digits always name a cell of the world.

typedef struct {
    EngineScene *scene;
    char *words[MAX_WORDS + 1]; // Those after the command. One more shows that there are too many.
    EngineScriptLine *line;
    CoreError *error;
} Parse;

static bool is_space(char character) { return character == ' ' || character == '\t'; }

static char *skip_spaces(char *text) {
    while (is_space(*text)) text++;
    return text;
}

// NULL if there is none.
static char *cut_word(char **text) {
    char *word = skip_spaces(*text), *end = word;
    while (*end && !is_space(*end)) end++;
    *text = *end ? end + 1 : end;
    *end = '\0';
    return end > word ? word : NULL;
}

static bool blame_word(const char *word, CoreError *error) {
    return core_blame(error, "'%.80s'", word);
}

static bool read_coordinate(const char *word, int32_t *coordinate, CoreError *error) {
    const char *digits = word + (word[0] == '-');
    int32_t size = 0;
    int count = 0;
    for (; count < SAFE_DIGITS && digits[count] >= '0' && digits[count] <= '9'; count++)
        size = 10 * size + (digits[count] - '0');
    *coordinate = word[0] == '-' ? -size : size;
    return (count > 0 && !digits[count]) ||
           core_read_integers(word, ' ', CORE_WORLD_MIN, CORE_WORLD_MAX, coordinate, 1, error) ||
           blame_word(word, error);
}

static bool read_cell(const Parse *parse, int first_word, CoreCell *cell) {
    for (int axis = 0; axis < 3; axis++)
        if (!read_coordinate(parse->words[first_word + axis], &cell->at[axis], parse->error))
            return false;
    return true;
}

static bool read_box(const Parse *parse) {
    CoreCell first, second;
    if (!read_cell(parse, 0, &first) || !read_cell(parse, 3, &second)) return false;
    parse->line->edit.box = core_box_join(core_box_cube(first, 0), core_box_cube(second, 0));
    return true;
}

static bool refuse_material(const Parse *parse, const char *word) {
    const GdlGame *game = engine_scene_game(parse->scene);
    CoreSuggestion suggestion = {.typed = word};
    core_suggestion_offer(&suggestion, "air");
    for (int i = 0; game && i < gdl_game_definition_count(game); i++)
        if (gdl_game_syntax(game, i)->kind == GDL_KIND_VOXEL)
            core_suggestion_offer(&suggestion, gdl_game_syntax(game, i)->name);
    CoreHint hint = core_hint(suggestion.best);
    return core_fail(parse->error, "'%.80s' is not air, #RGB, #RRGGBB or the name of a %s%s", word,
                     parse->scene->is_model_of_blocks ? "block" : "Voxel", hint.text);
}

// Of an imported model, as a block that was guessed. A game's palette also has names whose Voxel
// has gone.
static CoreMaterialId find_imported(const Parse *parse, const char *name) {
    const EngineScene *scene = parse->scene;
    return scene->model || scene->imported_count ? core_palette_find_named(&scene->palette, name)
                                                 : CORE_AIR;
}

static bool read_base(const Parse *parse, const char *word) {
    CoreMaterialId *material = &parse->line->edit.material;
    uint32_t color;
    if (strcmp(word, "air") == 0) return true;
    if (core_parse_color(word, &color))
        return core_palette_add(engine_scene_growable_palette(parse->scene),
                                &(CoreMaterial){.color = color}, material, parse->error);
    const GdlGame *game = engine_scene_game(parse->scene);
    const GdlDefinition *found = game ? gdl_game_find(game, GDL_KIND_VOXEL, word) : NULL;
    *material = found && found->kind == GDL_KIND_VOXEL ? found->voxel->material
                                                       : find_imported(parse, word);
    return *material || core_text_equal_any_case(word, strlen(word), "air") ||
           refuse_material(parse, word);
}

static bool read_material(const Parse *parse, int index) {
    char *word = parse->words[index];
    CoreMaterialId *material = &parse->line->edit.material;
    size_t block_length = 0, name_length;
    CorePose pose;
    if ((word[0] != '#' &&
         !engine_scene_find_block(parse->scene, word, &block_length, material, parse->error)) ||
        !core_pose_parse(word + block_length, &name_length, &pose, parse->error))
        return blame_word(word, parse->error);
    if (!word[block_length]) return true; // It keeps the pose of its state.
    word[block_length + name_length] = '\0';
    return (block_length || read_base(parse, word)) &&
           core_palette_pose(engine_scene_growable_palette(parse->scene), *material, pose, material,
                             parse->error);
}

static bool parse_set(const Parse *parse) {
    CoreCell cell;
    if (!read_cell(parse, 0, &cell)) return false;
    parse->line->edit.box = core_box_cube(cell, 0);
    return read_material(parse, 3);
}

static bool parse_box(const Parse *parse) { return read_box(parse) && read_material(parse, 6); }

static bool parse_sphere(const Parse *parse) {
    SvoEdit *edit = &parse->line->edit;
    if (!read_cell(parse, 0, &edit->cell)) return false;
    bool has_radius = core_read_reals(parse->words[3], ' ', &edit->radius, 1, parse->error) &&
                      (edit->radius >= 0 || core_fail(parse->error, "a radius cannot be negative"));
    return has_radius ? read_material(parse, 4) : blame_word(parse->words[3], parse->error);
}

static bool parse_stamp(const Parse *parse) {
    parse->line->stamp_path = parse->words[0];
    return read_cell(parse, 1, &parse->line->edit.cell);
}

static char *strip_quotes(char *text) {
    const char *at = text, *last = text;
    if (!core_text_is_quote(core_text_next(&at))) return text;
    char *inside = text + (at - text);
    uint32_t character = 0;
    while (*at) {
        last = at;
        character = core_text_next(&at);
    }
    if (!core_text_is_quote(character)) return text;
    text[last - text] = '\0';
    return inside;
}

// A stamp's path is all that comes before its last three words, so it may hold spaces.
static char *cut_path(char **text) {
    char *path = skip_spaces(*text), *end = path + strlen(path);
    for (int word = 0; word <= 3; word++) {
        while (word > 0 && end > path && !is_space(end[-1])) end--;
        while (end > path && is_space(end[-1])) end--;
    }
    if (end == path) return NULL;
    *end = '\0';
    *text = end + 1;
    return strip_quotes(path);
}

typedef struct {
    const char *name, *form;
    int word_count;
    EngineScriptLineKind line_kind;
    SvoEditKind edit_kind;
    bool (*parse)(const Parse *parse);
} Verb;

static const Verb verbs[] = {
    {"set", " X Y Z MATERIAL", 4, ENGINE_LINE_EDIT, SVO_EDIT_BOX, parse_set},
    {"box", " X0 Y0 Z0 X1 Y1 Z1 MATERIAL", 7, ENGINE_LINE_EDIT, SVO_EDIT_BOX, parse_box},
    {"sphere", " X Y Z R MATERIAL", 5, ENGINE_LINE_EDIT, SVO_EDIT_SPHERE, parse_sphere},
    {"stamp", " FILE X Y Z", 4, ENGINE_LINE_EDIT, SVO_EDIT_STAMP, parse_stamp},
    {"revert", " X0 Y0 Z0 X1 Y1 Z1", 6, ENGINE_LINE_EDIT, SVO_EDIT_REVERT, read_box},
    {.name = "undo", .form = "", .line_kind = ENGINE_LINE_UNDO},
    {.name = "commit", .form = "", .line_kind = ENGINE_LINE_COMMIT},
};

static const Verb *find_verb(const char *word, CoreError *error) {
    for (size_t i = 0; i < CORE_COUNT(verbs); i++)
        if (strcmp(word, verbs[i].name) == 0) return &verbs[i];
    CoreSuggestion suggestion = {.typed = word};
    for (size_t i = 0; i < CORE_COUNT(verbs); i++)
        core_suggestion_offer(&suggestion, verbs[i].name);
    CoreHint hint = core_hint(suggestion.best);
    core_fail(error, "unknown command '%.80s'%s", word, hint.text);
    return NULL;
}

static bool parse_line(EngineScene *scene, char *text, EngineScriptLine *line, CoreError *error) {
    const char *first = cut_word(&text);
    line->kind = ENGINE_LINE_BLANK;
    if (!first || first[0] == '#') return true;
    const Verb *verb = find_verb(first, error);
    if (!verb) return false;
    *line = (EngineScriptLine){.kind = verb->line_kind, .edit.kind = verb->edit_kind};
    Parse parse = {.scene = scene, .line = line, .error = error};
    int count = 0;
    for (; count <= verb->word_count; count++) {
        bool is_path = count == 0 && verb->edit_kind == SVO_EDIT_STAMP;
        parse.words[count] = is_path ? cut_path(&text) : cut_word(&text);
        if (!parse.words[count]) break;
    }
    bool has_comment = count > verb->word_count && parse.words[count - 1][0] == '#';
    if (count != verb->word_count)
        return core_fail(error, "too %s words: expected '%s%s'%s",
                         count < verb->word_count ? "few" : "many", verb->name, verb->form,
                         has_comment ? "; a comment goes on a line of its own" : "");
    return !verb->parse || verb->parse(&parse);
}

bool engine_parse_script_line(EngineScene *scene, char *text, EngineScriptLine *line,
                              CoreError *error) {
    bool has_slashes = core_line_has_slash_comment(text);
    if (parse_line(scene, text, line, error)) return true;
    return has_slashes && core_fail(error, CORE_LINE_LONE_COMMENT_ADVICE);
}

const char *engine_script_line_stamp(char *text) {
    const char *first = cut_word(&text);
    return first && strcmp(first, "stamp") == 0 ? cut_path(&text) : NULL;
}

bool engine_apply_script_line(EngineScene *scene, EngineScriptLine *line, CoreError *error) {
    FormatModel *fresh = NULL;
    if (line->edit.kind == SVO_EDIT_STAMP) {
        const FormatModel *model = engine_shelf_find(line->shelf, line->stamp_path);
        char path[PATH_MAX];
        if (!model && engine_respell_path(line->stamp_path, path, error))
            model = fresh = engine_scene_read_stamp(scene, path, NULL, error);
        if (!model) return false;
        line->edit.model = format_model_source(model);
    }
    bool is_applied = svo_edits_apply(engine_scene_edits(scene), &line->edit, error);
    engine_shelf_put(line->shelf, line->stamp_path, fresh);
    return is_applied;
}
