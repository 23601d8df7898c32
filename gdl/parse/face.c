#include "gdl/parse/face.h"

enum { TITLE, SUBTITLE, ICON, MUSIC, EDITOR, RANDOM_SEED, KEYS, CAMERA, FIELD_COUNT };

static const char *const field_keywords[FIELD_COUNT + 1] = {
    "Title", "Subtitle", "Icon", "Music", "Editor", "RandomSeed", "Keys", "Camera"};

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
    if (field == KEYS) gdl_parse_properties(parser, &face->keys);
    if (field == CAMERA) gdl_parse_properties(parser, &face->camera);
}

void gdl_parse_face(GdlParser *parser) {
    GdlLoader *loader = parser->loader;
    GdlFace *face = GDL_NEW(loader, GdlFace);
    face->place = gdl_advance(parser).place;
    parser->entry->definition.kind = GDL_KIND_COUNT;
    if (loader->face)
        gdl_error(loader, face->place, "the Game is already defined at %s:%d:%d",
                  loader->files[loader->face->place.file].name, loader->face->place.line,
                  loader->face->place.column);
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
