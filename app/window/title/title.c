#include "app/window/title/title.h"

#include "app/window/game/cards.h"
#include "app/window/title/pages.h"
#include "core/os/clock.h"
#include "engine/files/world_names.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

enum { RANDOM_SEEDS = 1000000000 }; // Few enough digits to tell a friend.
#define SHADE_WIDTH 960.0           // Units, over which the shade behind the front page fades.
#define SHADE_OPACITY 0.8

uint64_t app_seed_of(const char *text) {
    errno = 0;
    uint64_t seed = strtoull(text, NULL, 10);
    if (errno == 0 && strspn(text, "0123456789") == strlen(text)) return seed;
    for (seed = 0; *text; text++) seed = core_mix64(seed + (uint8_t)*text);
    return seed % RANDOM_SEEDS;
}

void app_title_complain(AppTitle *title, const char *message) {
    title->complaint = ui_sentence(message);
}

void app_title_open(AppTitle *title, const EngineScene *backdrop,
                    const EngineSceneOptions *options) {
    CoreError error;
    title->host = options->host;
    EngineSaveSearch search = {engine_scene_path(backdrop), engine_scene_title(backdrop),
                               options->scenes_folder, 0, &title->host};
    if (!engine_slots_list(&title->slots, &search, &error))
        app_title_complain(title, error.message);
    title->offers_seed = !app_face_of(backdrop)->has_fixed_seed;
    title->offers_random_seed = app_face_of(backdrop)->has_random_seed;
    title->page = APP_TITLE_FRONT;
    title->chosen[0] = '\0';
    title->hosts = false;
    title->seconds = 0;
    title->form.layer.is_sound = false;
    ui_form_close(&title->form);
    app_navigator_begin(&title->navigator, &title->form, title->navigator.has_pad);
}

void app_title_free(AppTitle *title) {
    engine_slots_free(&title->slots);
    core_widgets_free(&title->list);
    ui_form_free(&title->form);
}

static void roll_seed(AppTitle *title) {
    (void)snprintf(title->seed.text, sizeof title->seed.text, "%" PRIu64,
                   core_mix64(core_clock_date() + app_seed_of(title->seed.text)) % RANDOM_SEEDS);
}

static void offer_new_world(AppTitle *title) {
    int number = 1;
    do (void)snprintf(title->name.text, sizeof title->name.text, "World %d", number++);
    while (engine_slots_have(&title->slots, title->name.text));
    title->seed.text[0] = '\0';
    if (title->offers_random_seed) roll_seed(title);
    title->page = APP_TITLE_NEW_WORLD;
}

// A slot, or -1 for the new world.
static void choose(AppTitle *title, int slot) {
    CoreError error;
    title->chosen_seed = slot < 0 ? app_seed_of(title->seed.text) : title->slots.at[slot].save.seed;
    if (slot < 0 ? engine_slots_add(&title->slots, title->name.text, title->chosen_seed,
                                    title->chosen, &error)
                 : engine_slots_take(&title->slots, slot, title->chosen, &error))
        return;
    title->chosen[0] = '\0';
    app_title_complain(title, error.message);
}

static void delete_doomed(AppTitle *title) {
    CoreError error;
    if (!engine_slots_delete(&title->slots, title->doomed, &error))
        app_title_complain(title, error.message);
    title->page = APP_TITLE_WORLDS;
}

static void go_back(AppTitle *title) {
    title->page = title->page == APP_TITLE_DELETE ? APP_TITLE_WORLDS : APP_TITLE_FRONT;
    title->hosts &= title->page != APP_TITLE_FRONT;
}

static void click(AppTitle *title, const char *name, AppTitleNews *news) {
    const char *played = engine_name_after(name, APP_PLAY_SLOT);
    const char *doomed = engine_name_after(name, APP_DELETE_SLOT);
    if (played) choose(title, (int)strtol(played, NULL, 10));
    if (doomed) {
        title->doomed = (int)strtol(doomed, NULL, 10);
        title->page = APP_TITLE_DELETE;
    }
    if (!strcmp(name, APP_CONTINUE)) choose(title, 0);
    const bool hosts = !strcmp(name, APP_HOST);
    title->hosts |= hosts;
    if (!strcmp(name, APP_WORLDS) || hosts) title->page = APP_TITLE_WORLDS;
    if (!strcmp(name, APP_NEW_WORLD) || (hosts && !title->slots.count)) offer_new_world(title);
    if (!strcmp(name, APP_JOIN)) news->joins = true;
    if (!strcmp(name, APP_CONTROLS)) news->menu = APP_PAGE_CONTROLS;
    if (!strcmp(name, APP_OPTIONS)) news->menu = APP_PAGE_OPTIONS;
    if (!strcmp(name, APP_RANDOM)) roll_seed(title);
    if (!strcmp(name, APP_CREATE)) choose(title, -1);
    if (!strcmp(name, APP_DELETE)) delete_doomed(title);
    if (!strcmp(name, APP_BACK) || !strcmp(name, APP_KEEP)) go_back(title);
    news->is_over = title->chosen[0] || !strcmp(name, APP_QUIT);
}

static void act(AppTitle *title, const EngineScene *backdrop, const UiBrush *brush,
                AppTitleNews *news) {
    for (UiEvent event; ui_form_next_event(&title->form, &event);) {
        title->complaint.text[0] = '\0';
        if (event.kind == UI_EVENT_CLICK) click(title, event.name, news);
        if (event.kind == UI_EVENT_BACK) go_back(title);
        if (event.kind != UI_EVENT_ENTER) continue;
        *(strcmp(event.name, APP_NAME) == 0 ? &title->name : &title->seed) = app_typed(event.text);
        if (event.value > 0) ui_form_set_focus(&title->form, APP_CREATE);
    }
    title->form.keeps_focus = true;
    app_title_write(title, backdrop, &title->list);
    ui_form_show(&title->form, brush, &title->list);
}

AppTitleNews app_title_step(AppTitle *title, const EngineScene *backdrop, const UiBrush *brush,
                            const AppInput *input, double seconds) {
    AppTitleNews news = {0};
    app_navigator_wait(&title->navigator, &title->form, seconds);
    act(title, backdrop, brush, &news);
    for (int i = 0; i < input->signal_count && !news.is_over && !news.menu && !news.joins; i++) {
        AppSignal signal = input->signals[i];
        if (signal.trigger == APP_PAD(START)) signal.trigger = APP_PAD(A);
        (void)app_navigator_feel(&title->navigator, &title->form, &signal);
        act(title, backdrop, brush, &news);
    }
    if (news.menu || news.joins) title->navigator.held = 0;
    return news;
}

// So that the words can be read against any sky.
static void shade_left(const UiBrush *brush) {
    const UiSurface *surface = &brush->surface;
    enum { STRIP = 256 };
    double width = SHADE_WIDTH * ui_brush_unit(brush);
    for (int left = 0; left < surface->width && left < width; left += STRIP) {
        uint32_t opacities[STRIP];
        int count = core_min(STRIP, surface->width - left);
        for (int x = 0; x < count; x++) {
            double share = fmax(1 - (left + x) / width, 0);
            opacities[x] =
                (uint32_t)(SHADE_OPACITY * share * share * (3 - 2 * share) * UI_FULL_OPACITY);
        }
        for (size_t y = 0; y < (size_t)surface->height; y++) {
            uint32_t *row = surface->pixels + y * surface->stride + left;
#pragma omp simd
            for (int x = 0; x < count; x++)
                row[x] = ui_blend_pixels(row[x], UI_GROUND_COLOR | UI_SOLID_ALPHA, opacities[x]);
        }
    }
}

void app_title_draw(AppTitle *title, const UiBrush *brush, UiIcons icons) {
    if (title->page == APP_TITLE_FRONT) shade_left(brush);
    ui_form_draw(&title->form, &brush->surface, icons);
}
