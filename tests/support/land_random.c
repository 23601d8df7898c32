// Writes random landscapes. Each draw is a statement of its own, so that the order is fixed.
#include "tests/support/land.h"

typedef struct {
    TestLandText *text;
    TestRandom *random;
    bool can_refer; // To the maps H and V.
} Writer;

static int pick(const Writer *writer, int low, int high) {
    return test_random_int(writer->random, low, high);
}

static void word(const Writer *writer, const char *text) {
    test_land_write(writer->text, "%s ", text);
}

// Often whole, so that values tie with thresholds.
static void number(const Writer *writer, int low, int high, const char *after) {
    double value = pick(writer, low, high);
    if (pick(writer, 0, 2) == 0) value += pick(writer, 0, 99) / 100.0;
    test_land_write(writer->text, "%.2f%s ", value, after);
}

static void position(const Writer *writer, int reach) {
    for (int axis = 0; axis < 3; axis++)
        test_land_write(writer->text, "%s%d", axis ? ", " : "(", pick(writer, -reach, reach));
    word(writer, ")");
}

static void noise(const Writer *writer, bool is_volume) {
    static const double sizes[] = {0.001, 1, 2.5, 7, 19, -40, 90, 300, 2000, 1e7};
    word(writer, "Noise(");
    for (int left = pick(writer, 0, 3) ? 1 : 2 + is_volume; left > 0; left--)
        test_land_write(writer->text, "%f, ", sizes[pick(writer, 0, CORE_COUNT(sizes) - 1)]);
    number(writer, -10, 30, ")");
}

static void map(const Writer *writer, bool is_volume, int depth) {
    static const char *const lists[] = {"Add(", "Add(", "Min(", "Max(", "Multiply(Constant 0.1"};
    int form = pick(writer, 0, depth > 0 ? 12 : 3);
    if (form == 0) {
        word(writer, "Constant");
        number(writer, -20, 20, "");
    } else if (form == 1 && writer->can_refer) {
        word(writer, is_volume ? "Volumemap(V)" : "Heightmap(H)");
    } else if (form <= 3) {
        noise(writer, is_volume);
    } else if (form <= 8) {
        word(writer, lists[form - 4]);
        for (int left = pick(writer, 1, 3); left > 0; left--) map(writer, is_volume, depth - 1);
        word(writer, ")");
    } else if (form == 9) {
        word(writer, "Offset");
        position(writer, 9);
        map(writer, is_volume, depth - 1);
    } else if (form == 10) {
        word(writer, "Curve(");
        map(writer, is_volume, depth - 1);
        for (int from = pick(writer, -15, 0); from < 15; from += pick(writer, 1, 15)) {
            test_land_write(writer->text, "(%d,", from);
            number(writer, -20, 20, ")");
        }
        word(writer, ")");
    } else {
        const char *of_height = !is_volume ? "Slope(" : pick(writer, 0, 2) ? "Depth(" : "Column(";
        word(writer, form == 11 ? "Ridge(" : of_height);
        map(writer, form == 11 && is_volume, depth - 1);
        word(writer, ")");
    }
}

// Mostly a layer of one surface.
static void height(const Writer *writer) {
    int form = pick(writer, 0, 4);
    if (form == 0) {
        map(writer, false, 2);
        return;
    }
    word(writer, form == 1 ? "Add(Noise(9, 2) Offset(0," : "Add(Offset(0,");
    number(writer, -8, 5, ", 0) Heightmap(H))");
}

static void limits(const Writer *writer, const char *after) {
    int low = pick(writer, -12, 8), width = pick(writer, 0, 3) ? pick(writer, 0, 12) : 100000;
    test_land_write(writer->text, "%d, %d%s ", low, low + width, after);
}

static void land(const Writer *writer, int depth);

static void lands(const Writer *writer, int count, int depth) {
    for (int i = 0; i < count; i++) land(writer, depth - 1);
    word(writer, ")");
}

static void ranges(const Writer *writer, bool is_volume, int depth) {
    word(writer, is_volume ? "Volumemap(" : "Areamap(");
    if (is_volume && pick(writer, 0, 1))
        word(writer, "Add(Depth(Heightmap(H)) Volumemap(V))");
    else
        map(writer, is_volume, 3);
    for (int left = pick(writer, 1, 3); left > 0; left--) {
        word(writer, "(");
        limits(writer, ",");
        lands(writer, 1, depth);
    }
    lands(writer, 1, depth);
}

static void scatter(const Writer *writer, int depth) {
    word(writer, "Scatter(");
    height(writer);
    test_land_write(writer->text, "%d 0.7 ", pick(writer, 3, 30));
    if (pick(writer, 0, 1)) {
        word(writer, "Where(");
        map(writer, false, 1);
        limits(writer, ")");
    }
    for (int left = pick(writer, 1, 2); left > 0; left--) {
        word(writer, "Box(");
        position(writer, 6);
        position(writer, 6);
        land(writer, core_min(depth - 1, 1));
        word(writer, "AirVoxel)");
    }
    word(writer, ")");
}

static void land(const Writer *writer, int depth) {
    static const char *const leaves[] = {"AirVoxel",     "AirVoxel",    "AirVoxel",
                                         "Voxel(Rock)",  "Voxel(Rock)", "Voxel(Grass)",
                                         "Voxel(Water)", "Item(Coin)"};
    switch (depth > 0 ? pick(writer, depth > 2, 13) : 0) {
    case 0:
        word(writer, leaves[pick(writer, 0, CORE_COUNT(leaves) - 1)]);
        return;
    case 1:
    case 2:
        ranges(writer, true, depth);
        return;
    case 3:
        ranges(writer, false, depth);
        return;
    case 4:
        scatter(writer, depth);
        return;
    case 5:
        word(writer, "Offset");
        position(writer, 20);
        land(writer, depth - 1);
        return;
    case 6:
        word(writer, "Model(\"model.vox\"");
        position(writer, 12);
        lands(writer, 1, depth);
        return;
    case 7:
        word(writer, "Box(");
        position(writer, 60);
        position(writer, 60);
        break;
    case 8:
        word(writer, "Sphere(");
        position(writer, 30);
        number(writer, 0, 70, "");
        break;
    case 9:
        word(writer, "Over(");
        break;
    case 10:
        word(writer, "Sea(");
        number(writer, -20, 20, "");
        break;
    default:
        word(writer, "Heightmap(");
        height(writer);
    }
    lands(writer, 2, depth);
}

void test_land_write_random(TestLandText *text, TestRandom *random, CoreCell centre) {
    Writer writer = {text, random, false};
    word(&writer, "Heightmap H =");
    map(&writer, false, 3);
    word(&writer, "\nVolumemap V =");
    map(&writer, true, 2);
    writer.can_refer = true;
    test_land_write(text, "\nLandscape L = Offset(%d, %d, %d) ", centre.x, centre.y, centre.z);
    land(&writer, pick(&writer, 1, 4));
}
