#include "triangle/gl/program.h"

#include "core/base/embedded.h"

#include <assert.h>
#include <stdio.h>

enum { MOST_PIECES = 24, LOG_BYTES = 800 };

extern const CoreEmbeddedFile triangle_shader_files[]; // The build writes it.

static const char *text_of(const char *name, size_t length) {
    const CoreEmbeddedFile *file = core_embedded_find(triangle_shader_files, name, length);
    assert(file);
    return (const char *)file->bytes;
}

static bool attach(const TriangleProgram *program, GLenum stage, const char *files,
                   const char *defines, CoreError *error) {
    const char *pieces[MOST_PIECES] = {"#version 330 core\n", defines ? defines : ""};
    int count = 2;
    for (const char *name = files; *name; name += strspn(name, " ")) {
        size_t length = strcspn(name, " ");
        assert(count < MOST_PIECES);
        pieces[count++] = text_of(name, length);
        name += length;
    }
    GLuint shader = glCreateShader(stage);
    GLint is_compiled = 0;
    char log[LOG_BYTES] = "";
    glShaderSource(shader, count, pieces, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program->name, shader);
    glDeleteShader(shader); // It lives as long as the program.
    return is_compiled || core_fail_as(error, VXK_NO_OPENGL,
                                       "the OpenGL driver cannot compile %s: %s", files, log);
}

static bool build(TriangleProgram *program, const TriangleRecipe *recipe, CoreError *error) {
    program->name = glCreateProgram();
    if (!attach(program, GL_VERTEX_SHADER, recipe->vertex, recipe->defines, error) ||
        !attach(program, GL_FRAGMENT_SHADER, recipe->fragment, recipe->defines, error))
        return false;
    GLint is_linked = 0;
    char log[LOG_BYTES] = "";
    glLinkProgram(program->name);
    glGetProgramiv(program->name, GL_LINK_STATUS, &is_linked);
    glGetProgramInfoLog(program->name, sizeof log, NULL, log);
    return is_linked || core_fail_as(error, VXK_NO_OPENGL, "the OpenGL driver cannot link %s: %s",
                                     recipe->fragment, log);
}

bool triangle_program_use(TriangleProgram *program, const TriangleRecipe *recipe,
                          CoreError *error) {
    if (!program->name && !build(program, recipe, error)) {
        triangle_program_free(program);
        return false;
    }
    glUseProgram(program->name);
    return true;
}

void triangle_program_free(TriangleProgram *program) {
    if (program->name) glDeleteProgram(program->name);
    program->name = 0;
}

static GLint place_of(const TriangleProgram *program, const char *name) {
    return glGetUniformLocation(program->name, name);
}

void triangle_set_int(const TriangleProgram *program, const char *name, int value) {
    glUniform1i(place_of(program, name), value);
}

void triangle_set_float(const TriangleProgram *program, const char *name, double value) {
    glUniform1f(place_of(program, name), (float)value);
}

void triangle_set_vec3(const TriangleProgram *program, const char *name, CoreVec3 value) {
    glUniform3f(place_of(program, name), (float)value.x, (float)value.y, (float)value.z);
}

void triangle_set_vec4(const TriangleProgram *program, const char *name, CoreVec3 value, double w) {
    glUniform4f(place_of(program, name), (float)value.x, (float)value.y, (float)value.z, (float)w);
}

void triangle_set_texture(const TriangleProgram *program, const char *name, int unit, GLenum kind,
                          GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(kind, texture);
    glActiveTexture(GL_TEXTURE0); // Unit 0 is for whoever makes or fills a texture.
    triangle_set_int(program, name, unit);
}

TriangleElement triangle_element(const char *array, int index) {
    TriangleElement element;
    (void)snprintf(element.text, sizeof element.text, "%s[%d]", array, index);
    return element;
}
