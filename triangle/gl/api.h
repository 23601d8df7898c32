// The part of OpenGL 3.3 that we call, looked up at run time. Nothing links to a GL library, so the
// program starts without one.
#ifndef TRIANGLE_GL_API_H
#define TRIANGLE_GL_API_H
#include "core/base/error.h"

#include <GL/glcorearb.h>

#define TRIANGLE_GL_FUNCTIONS(X)                                                                   \
    X(ActiveTexture, PFNGLACTIVETEXTUREPROC)                                                       \
    X(AttachShader, PFNGLATTACHSHADERPROC)                                                         \
    X(BindBuffer, PFNGLBINDBUFFERPROC)                                                             \
    X(BindFramebuffer, PFNGLBINDFRAMEBUFFERPROC)                                                   \
    X(BindTexture, PFNGLBINDTEXTUREPROC)                                                           \
    X(BindVertexArray, PFNGLBINDVERTEXARRAYPROC)                                                   \
    X(BlendFunc, PFNGLBLENDFUNCPROC)                                                               \
    X(BufferData, PFNGLBUFFERDATAPROC)                                                             \
    X(BufferSubData, PFNGLBUFFERSUBDATAPROC)                                                       \
    X(ClearBufferfv, PFNGLCLEARBUFFERFVPROC)                                                       \
    X(ClearBufferuiv, PFNGLCLEARBUFFERUIVPROC)                                                     \
    X(CompileShader, PFNGLCOMPILESHADERPROC)                                                       \
    X(CopyBufferSubData, PFNGLCOPYBUFFERSUBDATAPROC)                                               \
    X(CreateProgram, PFNGLCREATEPROGRAMPROC)                                                       \
    X(CreateShader, PFNGLCREATESHADERPROC)                                                         \
    X(DeleteBuffers, PFNGLDELETEBUFFERSPROC)                                                       \
    X(DeleteFramebuffers, PFNGLDELETEFRAMEBUFFERSPROC)                                             \
    X(DeleteProgram, PFNGLDELETEPROGRAMPROC)                                                       \
    X(DeleteShader, PFNGLDELETESHADERPROC)                                                         \
    X(DeleteTextures, PFNGLDELETETEXTURESPROC)                                                     \
    X(DeleteVertexArrays, PFNGLDELETEVERTEXARRAYSPROC)                                             \
    X(Disable, PFNGLDISABLEPROC)                                                                   \
    X(DrawArrays, PFNGLDRAWARRAYSPROC)                                                             \
    X(DrawBuffers, PFNGLDRAWBUFFERSPROC)                                                           \
    X(Enable, PFNGLENABLEPROC)                                                                     \
    X(FramebufferTexture, PFNGLFRAMEBUFFERTEXTUREPROC)                                             \
    X(FramebufferTextureLayer, PFNGLFRAMEBUFFERTEXTURELAYERPROC)                                   \
    X(GenBuffers, PFNGLGENBUFFERSPROC)                                                             \
    X(GenFramebuffers, PFNGLGENFRAMEBUFFERSPROC)                                                   \
    X(GenTextures, PFNGLGENTEXTURESPROC)                                                           \
    X(GenVertexArrays, PFNGLGENVERTEXARRAYSPROC)                                                   \
    X(GetError, PFNGLGETERRORPROC)                                                                 \
    X(GetIntegerv, PFNGLGETINTEGERVPROC)                                                           \
    X(GetProgramInfoLog, PFNGLGETPROGRAMINFOLOGPROC)                                               \
    X(GetProgramiv, PFNGLGETPROGRAMIVPROC)                                                         \
    X(GetShaderInfoLog, PFNGLGETSHADERINFOLOGPROC)                                                 \
    X(GetShaderiv, PFNGLGETSHADERIVPROC)                                                           \
    X(GetString, PFNGLGETSTRINGPROC)                                                               \
    X(GetUniformLocation, PFNGLGETUNIFORMLOCATIONPROC)                                             \
    X(LinkProgram, PFNGLLINKPROGRAMPROC)                                                           \
    X(MultiDrawArrays, PFNGLMULTIDRAWARRAYSPROC)                                                   \
    X(MultiDrawElementsBaseVertex, PFNGLMULTIDRAWELEMENTSBASEVERTEXPROC)                           \
    X(PixelStorei, PFNGLPIXELSTOREIPROC)                                                           \
    X(ReadBuffer, PFNGLREADBUFFERPROC)                                                             \
    X(ReadPixels, PFNGLREADPIXELSPROC)                                                             \
    X(Scissor, PFNGLSCISSORPROC)                                                                   \
    X(ShaderSource, PFNGLSHADERSOURCEPROC)                                                         \
    X(TexBuffer, PFNGLTEXBUFFERPROC)                                                               \
    X(TexImage2D, PFNGLTEXIMAGE2DPROC)                                                             \
    X(TexImage3D, PFNGLTEXIMAGE3DPROC)                                                             \
    X(TexParameteri, PFNGLTEXPARAMETERIPROC)                                                       \
    X(TexSubImage2D, PFNGLTEXSUBIMAGE2DPROC)                                                       \
    X(Uniform1f, PFNGLUNIFORM1FPROC)                                                               \
    X(Uniform1i, PFNGLUNIFORM1IPROC)                                                               \
    X(Uniform3f, PFNGLUNIFORM3FPROC)                                                               \
    X(Uniform3i, PFNGLUNIFORM3IPROC)                                                               \
    X(Uniform4f, PFNGLUNIFORM4FPROC)                                                               \
    X(UseProgram, PFNGLUSEPROGRAMPROC)                                                             \
    X(Viewport, PFNGLVIEWPORTPROC)

typedef struct {
#define TRIANGLE_GL_FIELD(name, type) type name;
    TRIANGLE_GL_FUNCTIONS(TRIANGLE_GL_FIELD)
#undef TRIANGLE_GL_FIELD
} TriangleGl;

// Needs a current context, and fails if that is older than 3.3.
bool triangle_gl_load(TriangleGl *gl, void *(*find)(const char *name), CoreError *error);
// The driver's name for what draws, such as a card. It lasts as long as the context.
const char *triangle_gl_renderer(const TriangleGl *gl);
// Fails if any call has failed since the last check.
bool triangle_gl_check(const TriangleGl *gl, CoreError *error);
#endif
