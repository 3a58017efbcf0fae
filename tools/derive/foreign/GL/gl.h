/* Stands in for the OpenGL header: the types that the interop calls take. */
typedef unsigned int GLenum;
typedef unsigned int GLuint;
