#include "formats/voxelise/ply.h"

#include "core/math/maths.h"

#include <stdio.h>
#include <stdlib.h>

enum { LINE_BYTES = 256 };

// Of a property in binary. A list takes at least the one byte of its length.
static int least_bytes_of(const char *type) {
    static const char *const types[][5] = {{"short", "ushort", "int16", "uint16"},
                                           {"int", "uint", "float", "int32", "float32"},
                                           {"double", "float64"}};
    for (size_t i = 0; i < CORE_COUNT(types); i++)
        for (size_t k = 0; k < CORE_COUNT(types[i]) && types[i][k]; k++)
            if (strcmp(type, types[i][k]) == 0) return 2 << i;
    return 1;
}

// Gives the start of it, and is false at the end of the file.
static bool take_line(CoreByteReader *rest, char line[LINE_BYTES]) {
    size_t length = 0;
    while (length < rest->left && rest->at[length] != '\n' && rest->at[length] != '\r') length++;
    if (rest->left == 0) return false;
    const size_t kept = length < LINE_BYTES ? length : LINE_BYTES - 1;
    memcpy(line, rest->at, kept);
    line[kept] = '\0';
    (void)core_take_bytes(rest, length + (length < rest->left));
    return true;
}

bool format_ply_check_length(const FormatInput *input, CoreError *error) {
    CoreByteReader rest = {input->file.bytes, input->file.size, false};
    char line[LINE_BYTES];
    bool is_text = false, has_ended = false;
    double count = 0, elements = 0, bytes = 0;
    while (!has_ended && take_line(&rest, line)) {
        char words[3][LINE_BYTES] = {""};
        (void)sscanf(line, "%255s %255s %255s", words[0], words[1], words[2]);
        has_ended = strcmp(words[0], "end_header") == 0;
        if (strcmp(words[0], "format") == 0) is_text = strcmp(words[1], "ascii") == 0;
        if (strcmp(words[0], "element") == 0)
            elements += count = (double)strtoull(words[2], NULL, 10);
        if (strcmp(words[0], "property") == 0) bytes += count * least_bytes_of(words[1]);
    }
    if (!has_ended) return core_fail(error, "%s: its heading has no 'end_header'", input->name);
    double room = is_text ? 0 : (double)rest.left;
    while (is_text && take_line(&rest, line)) room += line[0] != '\0'; // Each element has a line.
    return (elements <= room && (is_text || bytes <= room)) ||
           core_fail(error, "%s: is cut short: its heading lists %.0f elements", input->name,
                     elements);
}
