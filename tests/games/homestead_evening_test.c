// Homestead's difficulty, tried by a bot with a player's controls. It trades blows until it is half
// dead, and neither shoots nor builds walls, so a person can do better.
//
// With VOXKILN_EVENING_SEED=N it plays that world from the start to the win, prints how each stage
// went, and records evening.txt. It mines only ore that it can see, but its routes know the land.
#include "game/stacks/stacks.h"
#include "tests/support/camp.h"
#include "tests/support/shipped.h"
#include "tests/support/trek.h"

#include <stdlib.h>

enum { SWORD_SLOT, PICK_SLOT, FOOD_SLOT, TORCH_SLOT, CURE_SLOT, SPARE_SLOT = 8 };
enum { LONGEST_STAGE = 2400 /* seconds */, SIGHT = 24, TORCH_STEPS = 12 };

#define BOSSES "SunWarden FrostWarden NightKing"
#define MONSTERS "Ghoul Spider Skeleton Sapper Lurker Marksman " BOSSES
#define ANIMALS "Sheep Pig Cow Hen"

typedef struct {
    TestBot bot;
    const char *stage;
    double stage_start, least_health, least_food;
    int deaths, steps, heading;
    bool has_grave;
    CoreCell home, grave, last_place;
} Settler;

static void begin(Settler *settler, const char *stage) {
    const TestBot *bot = &settler->bot;
    if (settler->stage)
        print_message("%-10s %4.0f s, to tick %6ld on day %.0f at %2.0f: least health %2.0f, least "
                      "food %2.0f, %d deaths\n",
                      settler->stage, test_bot_seconds(bot) - settler->stage_start,
                      (long)game_ticks(bot->game), test_level_number(bot, "Day"),
                      floor(test_level_number(bot, "Hour")), settler->least_health,
                      settler->least_food, settler->deaths);
    settler->stage = stage;
    settler->stage_start = test_bot_seconds(bot);
    settler->least_health = settler->least_food = INFINITY;
}

// The first of these that it has, or NULL.
#define best_of(bot, ...) first_held(bot, (const char *const[]){__VA_ARGS__, NULL})
static const char *first_held(const TestBot *bot, const char *const *kinds) {
    while (*kinds && !test_stock(bot, *kinds)) kinds++;
    return *kinds;
}

static const char *best_pick(const TestBot *bot) {
    return best_of(bot, "CrystalPick", "IronPick", "StonePick", "WoodPick");
}

// ---- Staying alive

static bool wakes_from_death(Settler *settler) {
    TestBot *bot = &settler->bot;
    const CoreWidgets *screen = game_screen(bot->game, 0);
    if (!screen || strcmp(core_widgets_text(screen, screen->name), "Fallen") != 0) return false;
    settler->deaths++;
    settler->least_health = 0;
    settler->has_grave = true;
    settler->grave = settler->last_place;
    test_work_screen(bot, GAME_INPUT_CLICK, "Wake up", NULL);
    return true;
}

static void take_note(Settler *settler) {
    const TestBot *bot = &settler->bot;
    if (wakes_from_death(settler)) return;
    if (game_screen(bot->game, 0) && test_level_number(bot, "Peaceful") != 1)
        test_work_screen(&settler->bot, GAME_INPUT_CLOSE, "", NULL);
    settler->last_place = test_feet(bot);
    settler->least_health = fmin(settler->least_health, test_bot_own(bot, "Health"));
    settler->least_food = fmin(settler->least_food, test_bot_own(bot, "Food"));
    if (test_bot_seconds(bot) < settler->stage_start + LONGEST_STAGE) return;
    print_message("at %d, %d, %d\n", settler->last_place.x, settler->last_place.y,
                  settler->last_place.z);
    test_give_up(bot, "finish", settler->stage);
}

static void consume(TestBot *bot, const char *kind, int slot) {
    if (!kind) return;
    test_take_in_hand(bot, kind, slot);
    test_bot_hold(bot, "Run", true); // Or it might use what it faces.
    test_press(bot, "Build");
    test_bot_hold(bot, "Run", false);
}

// For a few seconds, or until one of them dies.
static void strike(Settler *settler, GameId foe) {
    TestBot *bot = &settler->bot;
    const int deaths = settler->deaths;
    GameObjectInfo info;
    for (int tick = 0; tick < 4 * GAME_TICKS_PER_SECOND && settler->deaths == deaths &&
                       game_object_info(bot->game, foe, &info);
         tick++) {
        const char *sword = best_of(bot, "CrystalSword", "IronSword", "StoneSword", "WoodSword");
        const CoreVec3 way = test_way_to(bot, info.position);
        if (test_bot_own(bot, "Health") < 8 && test_stock(bot, "GoldenApple")) {
            test_bot_hold(bot, "Fire", false);
            consume(bot, "GoldenApple", CURE_SLOT);
        } else if (sword) {
            test_take_in_hand(bot, sword, SWORD_SLOT);
        }
        const bool is_near = core_vec3_length(way) < 3.6;
        const bool gives_ground = is_near && test_bot_own(bot, "Health") < 10;
        test_bot_walk(bot, core_vec3_scale(way, gives_ground ? -1 : core_vec3_length(way) > 2.5));
        test_bot_hold(bot, "Jump", !is_near && tick % 40 == 39);
        test_bot_hold(bot, "Fire", test_bot_turn_to(bot, info.position, 12) && is_near);
        take_note(settler);
        if (!test_is_in_sight(bot, info.position)) break;
    }
    test_bot_hold(bot, "Fire", false);
    test_bot_hold(bot, "Jump", false);
    test_bot_walk(bot, core_vec3(0, 0, 0));
}

// True if it had to fight.
static bool stay_alive(Settler *settler) {
    TestBot *bot = &settler->bot;
    take_note(settler);
    GameObjectInfo foe;
    if (test_bot_nearest(bot, MONSTERS, &foe) < 4 && test_is_in_sight(bot, foe.position)) {
        strike(settler, foe.id);
        return true;
    }
    if (test_bot_own(bot, "Food") < 12.5)
        consume(bot, best_of(bot, "Roast", "Bread", "Berries", "Carrot", "Meat"), FOOD_SLOT);
    return false;
}

static void rest(Settler *settler, double seconds) {
    for (const double end = test_bot_seconds(&settler->bot) + seconds;
         test_bot_seconds(&settler->bot) < end;)
        if (!stay_alive(settler)) test_bot_wait(&settler->bot, 0.25);
}

// ---- Getting about

static bool dig(Settler *settler, CoreCell cell) {
    TestBot *bot = &settler->bot;
    const bool is_soft =
        test_cell_holds(bot, cell, " Dirt Meadow ForestFloor Sand OakTrunk BirchTrunk OakLeaves ");
    const char *pick = test_cell_holds(bot, cell, " Stone DeepStone CoalOre ") &&
                               test_stock(bot, "StonePick") && !test_stock(bot, "CrystalPick")
                           ? "StonePick"
                           : best_pick(bot);
    if (pick && !is_soft) test_take_in_hand(bot, pick, PICK_SLOT);
    return test_dig(bot, cell, test_is_solid(bot, cell) ? 0.5 : 0.3);
}

static void light_the_way(Settler *settler) {
    TestBot *bot = &settler->bot;
    if (test_feet(bot).y > -2 || ++settler->steps % TORCH_STEPS || !test_stock(bot, "Torch"))
        return;
    test_take_in_hand(bot, "Torch", TORCH_SLOT);
    test_apply_at(bot, "Torch", test_floor_of(test_feet(bot)));
}

// One stretch. True if it is there.
static bool head_for(Settler *settler, CoreCell goal, double reach) {
    TestBot *bot = &settler->bot;
    if (stay_alive(settler)) return false;
    const TestTrek trek = test_plan_trek(bot, goal, reach);
    const int deaths = settler->deaths;
    CoreCell from = test_feet(bot), bar;
    for (int i = 0; i < trek.count && !stay_alive(settler) && settler->deaths == deaths;
         from = trek.at[i++]) {
        while (test_step_is_barred(bot, from, trek.at[i], &bar))
            if (!dig(settler, bar)) return false;
        if (!test_take_step(bot, trek.at[i])) break;
        light_the_way(settler);
    }
    test_bot_run(bot, trek.count ? 1 : 20);
    return core_vec3_length(core_cell_corner(core_cell_subtract(test_feet(bot), goal))) <= reach;
}

static void fetch_bag(Settler *settler) {
    GameObjectInfo grave;
    while (settler->has_grave) {
        if (!head_for(settler, settler->grave, 1.5)) continue;
        settler->has_grave = false;
        if (test_bot_nearest(&settler->bot, "Grave", &grave) > 5) continue;
        test_look_at(&settler->bot, grave.position);
        test_press(&settler->bot, "Use");
    }
}

static bool try_to_reach(Settler *settler, CoreCell goal, double reach) {
    fetch_bag(settler);
    for (int tries = 0; tries < 4; tries++)
        if (head_for(settler, goal, reach)) return true;
    return false;
}

static void travel(Settler *settler, CoreCell goal, double reach) {
    while (!try_to_reach(settler, goal, reach)) {
    }
}

static void pick_up(Settler *settler) {
    GameObjectInfo stack;
    rest(settler, 1.2);
    for (int tries = 0; tries < 5 && test_bot_nearest(&settler->bot, "Stack", &stack) < 7;
         tries++) {
        head_for(settler, game_cell_at(stack.position), 1.5);
        rest(settler, 0.5);
    }
}

static bool shows(const TestBot *bot, CoreCell cell) {
    for (int face = 0; face < CORE_FACES; face++) {
        CoreVec3 point = core_cell_centre(cell);
        point.at[face / 2] += face % 2 ? 0.49 : -0.49;
        if (test_is_in_sight(bot, point)) return true;
    }
    return false;
}

// The nearest in sight.
static bool spot(const TestBot *bot, const char *names, int radius, CoreCell *found) {
    const CoreCell here = test_feet(bot);
    const int height = radius < 5 ? radius : 5;
    for (int ring = 0; ring <= radius; ring++)
        for (int z = -ring; z <= ring; z++)
            for (int x = -ring; x <= ring; x += abs(z) == ring ? 1 : 2 * ring)
                for (int y = -height; y <= height; y++) {
                    *found = test_beside(here, x, y, z);
                    if (game_terrain_material(bot->game->terrain, *found) &&
                        test_cell_holds(bot, *found, names) && shows(bot, *found))
                        return true;
                }
    return false;
}

// It goes straight on, and turns when it gets nowhere.
static void explore(Settler *settler, int height, int cells) {
    const CoreCell from = test_feet(&settler->bot),
                   way = core_turn_steps[settler->heading % CORE_TURNS];
    const CoreCell goal = core_cell(from.x + way.x * cells, height, from.z + way.z * cells);
    fetch_bag(settler);
    for (int tries = 0; tries < 2; tries++)
        if (head_for(settler, goal, floor(cells / 4.0))) return;
    settler->heading++;
}

static void roam(Settler *settler) {
    CoreCell top = test_beside(test_feet(&settler->bot), 0, 60, 0);
    while (!test_is_solid(&settler->bot, top)) top.y--;
    explore(settler, top.y < 1 ? 1 : top.y, 24);
}

// ---- Work

static void gather(Settler *settler, const char *voxels, const char *kind, int count) {
    for (CoreCell cell; test_stock(&settler->bot, kind) < count;) {
        if (spot(&settler->bot, voxels, SIGHT, &cell) && try_to_reach(settler, cell, 2.3) &&
            dig(settler, cell))
            pick_up(settler);
        else
            roam(settler);
    }
}

static void hunt(Settler *settler, const char *animals, const char *kind, int count) {
    TestBot *bot = &settler->bot;
    for (GameObjectInfo prey; test_stock(bot, kind) < count;) {
        if (isinf(test_bot_nearest(bot, animals, &prey))) {
            roam(settler);
        } else if (head_for(settler, game_cell_at(prey.position), 2.5)) {
            strike(settler, prey.id);
            if (!game_find(bot->game, prey.id)) pick_up(settler);
        }
    }
}

static CoreCell set_down(Settler *settler, const char *kind) {
    TestBot *bot = &settler->bot;
    for (int turn = 0;; turn++) {
        if (turn % CORE_TURNS == CORE_TURNS - 1) explore(settler, test_feet(bot).y, 4);
        fetch_bag(settler);
        head_for(settler, test_feet(bot), 1);
        test_take_step(bot, test_feet(bot));
        const CoreCell cell = core_cell_add(test_feet(bot), core_turn_steps[turn % CORE_TURNS]);
        if (!test_is_solid(bot, test_beside(cell, 0, -1, 0)) ||
            !test_cell_holds(bot, test_beside(cell, 0, 1, 0), " Air ") ||
            !test_cell_holds(bot, cell, " Air "))
            continue;
        const int had = test_stock(bot, kind);
        test_apply_at(bot, kind, test_floor_of(cell));
        if (test_stock(bot, kind) < had) return cell;
    }
}

static void make(Settler *settler, const char *recipe, int times) {
    TestBot *bot = &settler->bot;
    fetch_bag(settler);
    if (test_stock(bot, "Planks") < 10 && test_stock(bot, "Log"))
        test_craft(bot, "Planks", test_stock(bot, "Log") > 2 ? 3 : 1);
    if (test_stock(bot, "Stick") < 2 * times) test_craft(bot, "Stick", (times + 1) / 2);
    if (!test_stock(bot, "Workbench")) test_craft(bot, "Workbench", 1);
    const CoreCell bench = set_down(settler, "Workbench");
    test_craft(bot, recipe, times);
    dig(settler, bench);
}

static bool is_nearly_full(const TestBot *bot) {
    GameStacks stacks;
    game_read_stacks(bot->game, game_datum_of(game_find(bot->game, game_player(bot->game, 0))),
                     &stacks);
    int used = 0;
    for (int i = 0; i < stacks.count; i++) used += stacks.at[i].kind != NULL;
    return used > test_bot_own(bot, "Slots") - 6;
}

// Leaves in a chest whatever it will not need.
static void lighten_bag(Settler *settler) {
    static const char *const junk[] = {
        "Dirt",        "Sand",       "Snow",     "Ice",       "Sapling", "Poppy",
        "Daisy",       "Cornflower", "Lavender", "TallGrass", "Glowcap", "Marble",
        "MossyCobble", "StoneBrick", "Brick",    "Sandstone", "RedRock", "OchreRock",
        "Chalk",       "Basalt",     "Bone",     "Arrow",     "Thread",  "Feather",
        "Leather",     "Wool",       "Seeds",    "Grain",     "Hoe",     "WoodPick",
        "StoneSword",  "Gravel",     "Carrot",   "Berries",   "Cactus",  "Lamp",
        "Cobble"};
    TestBot *bot = &settler->bot;
    int kinds = 0;
    for (size_t i = 0; i < CORE_COUNT(junk); i++) kinds += test_stock(bot, junk[i]) > 0;
    if (kinds < 4 || !is_nearly_full(bot)) return;
    make(settler, "Chest", 1);
    set_down(settler, "Chest");
    test_press(bot, "Use");
    int slot = 0;
    for (size_t i = 0; i < CORE_COUNT(junk); i++)
        while (test_stock(bot, junk[i]) > (strcmp(junk[i], "Cobble") ? 0 : 256) && slot < 27) {
            char to[32];
            (void)snprintf(to, sizeof to, "cell:%d", slot++);
            test_drag_kind(bot, junk[i], to);
        }
    test_work_screen(bot, GAME_INPUT_CLOSE, "", NULL);
}

static void smelt(Settler *settler, const char *kind) {
    TestBot *bot = &settler->bot;
    fetch_bag(settler);
    if (!test_stock(bot, kind)) return;
    if (!test_stock(bot, "Furnace")) make(settler, "Furnace", 1);
    const int count = test_stock(bot, kind);
    const CoreCell furnace = set_down(settler, "Furnace");
    test_press(bot, "Use");
    test_drag_kind(bot, kind, "cell:0");
    test_drag_kind(bot, best_of(bot, "Coal", "Log", "Planks"), "cell:1");
    test_work_screen(bot, GAME_INPUT_CLOSE, "", NULL);
    rest(settler, 4.3 * count);
    travel(settler, furnace, 1.5);
    dig(settler, furnace); // What is in it spills.
    pick_up(settler);
}

static void mine(Settler *settler, int height, const char *kind, int count) {
    TestBot *bot = &settler->bot;
    for (CoreCell ore; test_stock(bot, kind) < count;) {
        lighten_bag(settler);
        const int cobble = test_stock(bot, "Cobble");
        if (!test_stock(bot, "CrystalPick") && !test_stock(bot, "StonePick") && cobble >= 3)
            make(settler, "StonePick", 1);
        if (!test_stock(bot, "Torch") && test_stock(bot, "Coal") > 4) make(settler, "Torch", 2);
        char ores[128];
        (void)snprintf(ores, sizeof ores, "%s%s%s%s",
                       test_stock(bot, "Coal") < 10 ? " CoalOre " : "",
                       strcmp(kind, "IronOre") == 0 ? " IronOre " : "",
                       best_of(bot, "IronPick", "CrystalPick") ? " GoldOre CrystalVein " : "",
                       strcmp(kind, "Emberstone") == 0 ? " EmberOre " : "");
        if (!spot(bot, ores, 10, &ore) || !try_to_reach(settler, ore, 2.3) || !dig(settler, ore)) {
            const int y = test_feet(bot).y;
            explore(settler, y > height + 4 ? y - 4 : height, 5);
        }
    }
}

// Rivers and lakes show from afar, and on the map.
static void fill_bucket(Settler *settler) {
    TestBot *bot = &settler->bot;
    for (int i = 0; !test_stock(bot, "WaterBucket"); i++) {
        const CoreVec3 way = core_vec3_scale(core_vec3_from_angles(137.5 * i, 0), 6 * sqrt(i));
        CoreCell water = game_cell_at(core_vec3_add(test_floor_of(settler->home), way));
        water.y = -1;
        if (!test_cell_holds(bot, water, " Water ")) continue;
        travel(settler, water, 2);
        test_apply_at(bot, "Bucket", core_cell_centre(water));
    }
}

static void quench_magma(Settler *settler) {
    TestBot *bot = &settler->bot;
    CoreCell cell;
    for (int tries = 1; test_stock(bot, "Obsidian") < 4; tries++) {
        if (tries % 10 == 0) explore(settler, -52, 24); // To try another shore.
        lighten_bag(settler);
        if (spot(bot, " Obsidian ", 4, &cell) && !test_is_solid(bot, test_beside(cell, 0, 1, 0)) &&
            !core_cell_equal(test_beside(cell, 0, 1, 0), test_feet(bot))) {
            test_take_in_hand(bot, "CrystalPick", PICK_SLOT);
            if (test_dig(bot, cell, 0.95)) continue;
        }
        fill_bucket(settler);
        if (!spot(bot, " Magma ", SIGHT, &cell) ||
            !try_to_reach(settler, test_beside(cell, 0, 1, 0), 2.5) ||
            !test_is_in_sight(bot, test_floor_of(test_beside(cell, 0, 1, 0)))) {
            explore(settler, test_feet(bot).y > -50 ? test_feet(bot).y - 4 : -55, 8);
            continue;
        }
        const CoreVec3 surface = test_floor_of(test_beside(cell, 0, 1, 0));
        test_apply_at(bot, "WaterBucket", surface);
        rest(settler, 1);
        if (test_stock(bot, "Bucket")) test_apply_at(bot, "Bucket", surface);
        rest(settler, 3);
    }
}

static void sow(Settler *settler) {
    TestBot *bot = &settler->bot;
    for (CoreCell soil; test_stock(bot, "Seeds");) {
        if (!spot(bot, " Meadow ForestFloor DryGrass ", 8, &soil) ||
            !try_to_reach(settler, soil, 2.3)) {
            roam(settler);
            continue;
        }
        test_apply_at(bot, "Hoe", test_floor_of(test_beside(soil, 0, 1, 0)));
        test_apply_at(bot, "Seeds", test_floor_of(test_beside(soil, 0, 1, 0)));
        if (!test_cell_holds(bot, soil, " Farmland ")) explore(settler, test_feet(bot).y, 4);
    }
}

static void use(TestBot *bot, CoreVec3 point) {
    test_look_at(bot, point);
    test_press(bot, "Use");
}

static void go_home(Settler *settler) {
    TestBot *bot = &settler->bot;
    travel(settler, settler->home, 1.5);
    use(bot, core_vec3_add(test_floor_of(settler->home), core_vec3(0, 0.2, 0)));
    if (game_screen(bot->game, 0)) test_bot_wait(bot, 4);
}

static void stock_up(Settler *settler, int roasts) {
    gather(settler, " OakTrunk BirchTrunk ", "Log", 24);
    hunt(settler, ANIMALS, "Meat", roasts - test_stock(&settler->bot, "Roast"));
    smelt(settler, "Meat");
}

static void recover(Settler *settler) {
    for (int i = 0;
         i < 60 && test_bot_own(&settler->bot, "Health") < test_bot_own(&settler->bot, "MaxHealth");
         i++)
        rest(settler, 1);
}

static CoreCell marked_place(const TestBot *bot) {
    const GameAttributes own = game_object_attributes(bot->game, game_player(bot->game, 0));
    for (int i = 0; i < own.count; i++)
        if (strcmp(own.at[i].name->text, "Sought") == 0 &&
            own.at[i].value.type == GDL_TYPE_POSITION)
            return game_cell_at(own.at[i].value.position);
    test_give_up(bot, "see", "a marker");
    return test_feet(bot);
}

static void beat_warden(Settler *settler, const char *stone) {
    TestBot *bot = &settler->bot;
    char button[64];
    (void)snprintf(button, sizeof button, "Follow %s", stone);
    test_press(bot, "Journal");
    test_work_screen(bot, GAME_INPUT_CLICK, button, NULL);
    rest(settler, 2);
    const CoreCell shrine = marked_place(bot);
    travel(settler, shrine, 30);
    lighten_bag(settler);
    recover(settler);
    begin(settler, stone);
    for (GameObjectInfo foe; !test_stock(bot, stone);) {
        fetch_bag(settler);
        if (test_bot_nearest(bot, BOSSES, &foe) < 60 || test_bot_nearest(bot, "Stack", &foe) < 30)
            head_for(settler, game_cell_at(foe.position), 1.5);
        else
            head_for(settler, shrine, 2);
    }
    pick_up(settler);
    consume(bot, best_of(bot, "LifeFruit"), SPARE_SLOT);
}

// True if the Night King falls.
static bool hold_beacon(Settler *settler) {
    TestBot *bot = &settler->bot;
    GameObjectInfo beacon, foe;
    if (test_stock(bot, "GoldenApple")) test_take_in_hand(bot, "GoldenApple", CURE_SLOT);
    test_bot_nearest(bot, "Beacon", &beacon);
    use(bot, beacon.position);
    test_work_screen(bot, GAME_INPUT_CLICK, "Light it", NULL);
    double least = INFINITY;
    while (test_level_number(bot, "TimeStopped") == 1) {
        least = fmin(least, test_bot_number(bot, beacon.id, "Health"));
        if (stay_alive(settler)) continue;
        const bool is_near = test_bot_nearest(bot, MONSTERS, &foe) < 14 &&
                             core_vec3_length(test_way_to(bot, beacon.position)) < 12;
        if (is_near && test_is_in_sight(bot, foe.position))
            strike(settler, foe.id);
        else
            head_for(settler, game_cell_at(is_near ? foe.position : beacon.position), 2.5);
    }
    print_message("the beacon's health fell to %.0f\n", least);
    return test_level_number(bot, "Peaceful") == 1;
}

// ---- The evening

static void settle(Settler *settler) {
    TestBot *bot = &settler->bot;
    begin(settler, "tools");
    gather(settler, " OakTrunk BirchTrunk ", "Log", 14);
    make(settler, "WoodPick", 1);
    const CoreCell start = test_feet(bot);
    while (test_stock(bot, "Cobble") < 18) explore(settler, test_feet(bot).y - 3, 4);
    make(settler, "StonePick", 1);
    make(settler, "StoneSword", 1);
    make(settler, "Hoe", 1);
    travel(settler, start, 2);
    begin(settler, "bed");
    hunt(settler, "Sheep", "Wool", 3);
    make(settler, "Bed", 1);
    settler->home = set_down(settler, "Bed");
    go_home(settler);
    begin(settler, "field");
    gather(settler, " TallGrass ", "Seeds", 6);
    travel(settler, settler->home, 4);
    sow(settler);
    begin(settler, "supper");
    stock_up(settler, 8);
}

static void take_up_iron(Settler *settler) {
    TestBot *bot = &settler->bot;
    begin(settler, "iron");
    mine(settler, -6, "IronOre", 16);
    smelt(settler, "IronOre");
    const char *const goods[] = {"IronPick", "IronSword", "IronMail", "Bucket"};
    for (size_t i = 0; i < CORE_COUNT(goods); i++) make(settler, goods[i], 1);
    consume(bot, "IronMail", SPARE_SLOT);
    begin(settler, "harvest");
    go_home(settler);
    for (CoreCell crop; spot(bot, " RipeWheat ", 12, &crop) && try_to_reach(settler, crop, 2) &&
                        dig(settler, crop);) {
    }
    if (test_stock(bot, "Grain") >= 3) test_craft(bot, "Bread", test_stock(bot, "Grain") / 3);
}

static void mine_the_deeps(Settler *settler) {
    TestBot *bot = &settler->bot;
    begin(settler, "stores");
    go_home(settler);
    lighten_bag(settler);
    stock_up(settler, 10);
    fill_bucket(settler);
    go_home(settler);
    begin(settler, "crystal");
    mine(settler, -42, "Crystal", 3);
    make(settler, "CrystalPick", 1);
    begin(settler, "Emberstone");
    mine(settler, -54, "Emberstone", 1);
    begin(settler, "obsidian");
    quench_magma(settler);
    begin(settler, "gear");
    mine(settler, -48, "Crystal", 8);
    mine(settler, -48, "GoldOre", 10 - test_stock(bot, "GoldBar"));
    smelt(settler, "GoldOre");
    make(settler, "CrystalSword", 1);
    make(settler, "CrystalMail", 1);
    consume(bot, "CrystalMail", SPARE_SLOT);
    for (int i = 0; i < 2 && test_stock(bot, "Apple"); i++) make(settler, "GoldenApple", 1);
}

static void a_whole_evening_ends_in_a_win(void **state) {
    (void)state;
    const char *seed = getenv("VOXKILN_EVENING_SEED");
    if (!seed) {
        skip();
        return;
    }
    Settler settler = {.bot = test_bot_start(VOXKILN_SOURCE_DIR "/scenes/homestead/homestead.gdl",
                                             strtoull(seed, NULL, 10), "evening.txt")};
    test_bot_wait(&settler.bot, 1);
    settle(&settler);
    take_up_iron(&settler);
    begin(&settler, "desert");
    beat_warden(&settler, "Sunstone");
    begin(&settler, "snows");
    beat_warden(&settler, "Froststone");
    mine_the_deeps(&settler);
    begin(&settler, "beacon");
    lighten_bag(&settler);
    make(&settler, "BeaconKit", 1);
    go_home(&settler);
    stock_up(&settler, 4);
    go_home(&settler);
    const CoreCell beacon = set_down(&settler, "BeaconKit");
    do {
        recover(&settler);
        travel(&settler, beacon, 2);
        begin(&settler, "siege");
    } while (!hold_beacon(&settler) && settler.deaths < 20);
    begin(&settler, "");
    test_bot_wait(&settler.bot, 9);
    assert_true(test_level_number(&settler.bot, "Peaceful") == 1);
    test_bot_stop(&settler.bot);
}

// On a lawn with no walls or bed, with only what `gear` gives. True if it wins without dying.
static bool wins_siege(const char *gear, const char *armour) {
    char setup[512];
    (void)snprintf(setup, sizeof setup,
                   "Action Level.Spawn('Beacon', (0.5, 0.5, -2.5)) Let(gear, Map(%s))"
                   " ForEach(kind, gear) Link Gain(kind, gear.At(kind))",
                   gear);
    TestPlay *play = test_camp((TestCamp){
        .game = "Include 'homestead.gdl'", .level = "'Hour' = 12", .setup = setup, .report = "0"});
    Settler settler = {.bot = {play->scene, play->session, play->game}};
    consume(&settler.bot, armour, SPARE_SLOT);
    begin(&settler, "siege");
    const bool is_won = hold_beacon(&settler);
    begin(&settler, "");
    test_play_close(play);
    return is_won && settler.deaths == 0;
}

static void the_siege_is_won_in_crystal_and_not_in_leather(void **state) {
    (void)state;
    assert_int_equal(test_enter_copy_of(state, "homestead"), 0);
    const bool in_crystal =
        wins_siege("'CrystalSword', 1, 'CrystalMail', 1, 'Roast', 4", "CrystalMail");
    const bool in_leather =
        wins_siege("'StoneSword', 1, 'LeatherCoat', 1, 'Roast', 4", "LeatherCoat");
    assert_true(in_crystal && !in_leather);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_whole_evening_ends_in_a_win),
        cmocka_unit_test_teardown(the_siege_is_won_in_crystal_and_not_in_leather,
                                  test_leave_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
