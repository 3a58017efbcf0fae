// hipshift support header (MIT licence): the choice between host and device code of <nv/target>.
#ifndef HIPSHIFT_V1_CXX_TARGET_H
#define HIPSHIFT_V1_CXX_TARGET_H

#if defined(__HIP_DEVICE_COMPILE__) || defined(__CUDA_ARCH__)
#define HIPSHIFT_IS_DEVICE(yes, no, ...) yes
#define HIPSHIFT_IS_HOST(yes, no, ...) no
#else
#define HIPSHIFT_IS_DEVICE(yes, no, ...) no
#define HIPSHIFT_IS_HOST(yes, no, ...) yes
#endif

// HIPSHIFT_IF_TARGET(condition, statements) or (condition, statements, other statements). Brackets
// around the statements are optional.
#define HIPSHIFT_IF_TARGET(condition, ...) {HIPSHIFT_DETAIL_BARE(condition(__VA_ARGS__, (), ()))}
#define HIPSHIFT_IF_ELSE_TARGET HIPSHIFT_IF_TARGET

// Both `(text)` and `text` become `HIPSHIFT_DETAIL_OPEN text`, and pasting then removes that name.
#define HIPSHIFT_DETAIL_BARE(text) HIPSHIFT_DETAIL_EXPANDED(HIPSHIFT_DETAIL_OPEN text)
#define HIPSHIFT_DETAIL_OPEN(...) HIPSHIFT_DETAIL_OPEN __VA_ARGS__
#define HIPSHIFT_DETAIL_EXPANDED(...) HIPSHIFT_DETAIL_PASTED(__VA_ARGS__)
#define HIPSHIFT_DETAIL_PASTED(...) HIPSHIFT_DROP_##__VA_ARGS__
#define HIPSHIFT_DROP_HIPSHIFT_DETAIL_OPEN

#endif
