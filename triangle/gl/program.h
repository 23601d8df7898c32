// Shader programs, made of the files in triangle/shaders/, and their uniforms.
#ifndef TRIANGLE_GL_PROGRAM_H
#define TRIANGLE_GL_PROGRAM_H
#include "core/math/maths.h"
#include "triangle/gl/context.h"

typedef struct {
    const char *vertex, *fragment; // File names, with spaces between, that are joined in order.
    const char *defines;           // Lines of GLSL that come before them, or NULL.
} TriangleRecipe;

typedef struct {
    GLuint name; // 0 until it is built.
} TriangleProgram;

// Makes the program current, and builds it first if need be.
bool triangle_program_use(TriangleProgram *program, const TriangleRecipe *recipe, CoreError *error);
void triangle_program_free(TriangleProgram *program); // Accepts {0}.

// For the current program. A uniform that it lacks is passed over.
void triangle_set_int(const TriangleProgram *program, const char *name, int value);
void triangle_set_float(const TriangleProgram *program, const char *name, double value);
void triangle_set_vec3(const TriangleProgram *program, const char *name, CoreVec3 value);
void triangle_set_vec4(const TriangleProgram *program, const char *name, CoreVec3 value, double w);
void triangle_set_texture(const TriangleProgram *program, const char *name, int unit, GLenum kind,
                          GLuint texture);

// "array[index]"
typedef struct {
    char text[48];
} TriangleElement;
TriangleElement triangle_element(const char *array, int index);
#endif
