#include "gdl/parse/face.h"

#include "gdl/check/check.h"

enum { TITLE, SUBTITLE, ICON, MUSIC, EDITOR, RANDOM_SEED, FIXED_SEED, KEYS, CAMERA, FIELD_COUNT };

static const char *const field_keywords[FIELD_COUNT + 1] = {
    "Title", "Subtitle", "Icon", "Music", "Editor", "RandomSeed", "FixedSeed", "Keys", "Camera"};

bool gdl_at_face(const GdlParser *parser) {
    return gdl_token_is(&parser->tokens[0], GDL_FACE_KEYWORD) &&
           gdl_token_is(&parser->tokens[1], "=");
}

static bool starts_field(const GdlParser *parser) {
    return gdl_token_find(&parser->tokens[0], field_keywords) >= 0 &&
           gdl_token_is(&parser->tokens[1], "=");
}

static bool parse_truth(GdlParser *parser) {
    static const char *const truths[] = {"false", "true", NULL};
    bool is_true = gdl_parse_keyword(parser, truths, "true or false") != 0;
    parser->is_guessing = false;
    return is_true;
}

static void parse_field(GdlParser *parser, GdlFace *face, int field) {
    GdlValue *const texts[] = {&face->title, &face->subtitle, &face->icon, &face->music};
    if (field <= MUSIC) *texts[field] = gdl_parse_string(parser, "a text in double quotes");
    if (field == EDITOR) face->forbids_editor = !parse_truth(parser);
    if (field == RANDOM_SEED) face->has_random_seed = parse_truth(parser);
    if (field == FIXED_SEED) face->has_fixed_seed = parse_truth(parser);
    if (field != KEYS && field != CAMERA) return;
    GdlProperties *given = GDL_NEW(parser->loader, GdlProperties);
    gdl_parse_properties(parser, given);
    *(field == KEYS ? &face->keys : &face->camera) = *given;
}

void gdl_parse_face(GdlParser *parser) {
    GdlLoader *loader = parser->loader;
    GdlFace *face = GDL_NEW(loader, GdlFace);
    if (parser->replaces && loader->face) *face = *loader->face; // What it leaves out stays.
    face->place = gdl_advance(parser).place;
    parser->entry->definition.kind = GDL_KIND_COUNT;
    if (parser->replaces && !loader->face)
        gdl_report_nothing_to_replace(loader, face->place, "the Game", NULL);
    if (loader->face && !parser->replaces)
        gdl_report_repeat(loader, face->place, "the Game", loader->face->place);
    else
        loader->face = face;
    gdl_expect(parser, "=");
    GdlPlace seen[FIELD_COUNT] = {{0}};
    GdlGroup group = gdl_open(parser);
    while (gdl_list_continues(parser, group, starts_field)) {
        int field = gdl_parse_field_name(parser, field_keywords, seen);
        if (field >= 0) parse_field(parser, face, field);
    }
    gdl_close(parser, group);
}
