/* hipshift support header (MIT licence): nvcc converts a value in braces to a narrower type, as in
 * `float f{n}`, with at most a warning. From here on, Clang does the same. */
#ifndef HIPSHIFT_V1_NARROWING_H
#define HIPSHIFT_V1_NARROWING_H

#if defined(__clang__) && defined(__cplusplus)
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif

#endif
