/* hipshift support header (MIT licence): NVTX's attributes, domains and wide strings over ROCTX,
   which records only a message. Link with -lroctx64. hipshiftTraceX has the arguments of nvtxX.
   Valid C and C++11. */
#ifndef HIPSHIFT_V1_TRACE_H
#define HIPSHIFT_V1_TRACE_H

#include <roctracer/roctx.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* ROCTX has one domain, so a handle holds nothing. A registered string is its own text. */
typedef const struct hipshiftTraceDomain *hipshiftTraceDomainHandle_t;
typedef const struct hipshiftTraceString *hipshiftTraceStringHandle_t;

typedef enum { HIPSHIFT_TRACE_COLOR_UNKNOWN, HIPSHIFT_TRACE_COLOR_ARGB } hipshiftTraceColorType_t;

typedef enum {
  HIPSHIFT_TRACE_MESSAGE_UNKNOWN,
  HIPSHIFT_TRACE_MESSAGE_TYPE_ASCII,
  HIPSHIFT_TRACE_MESSAGE_TYPE_UNICODE,
  HIPSHIFT_TRACE_MESSAGE_TYPE_REGISTERED
} hipshiftTraceMessageType_t;

typedef enum {
  HIPSHIFT_TRACE_PAYLOAD_UNKNOWN,
  HIPSHIFT_TRACE_PAYLOAD_TYPE_UNSIGNED_INT64,
  HIPSHIFT_TRACE_PAYLOAD_TYPE_INT64,
  HIPSHIFT_TRACE_PAYLOAD_TYPE_DOUBLE,
  HIPSHIFT_TRACE_PAYLOAD_TYPE_UNSIGNED_INT32,
  HIPSHIFT_TRACE_PAYLOAD_TYPE_INT32,
  HIPSHIFT_TRACE_PAYLOAD_TYPE_FLOAT
} hipshiftTracePayloadType_t;

typedef union {
  const char *ascii;
  const wchar_t *unicode;
  hipshiftTraceStringHandle_t registered;
} hipshiftTraceMessageValue_t;

/* NVTX's members in NVTX's order, for programs that set them by name or by place. */
typedef struct hipshiftTraceEventAttributes_t {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType, reserved0;
  union {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  hipshiftTraceMessageValue_t message;
} hipshiftTraceEventAttributes_t;

#define HIPSHIFT_TRACE_VERSION 3
#define HIPSHIFT_TRACE_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(hipshiftTraceEventAttributes_t))

/* Messages */

typedef struct {
  char bytes[256];
} hipshiftDetailText;

/* Keeps what fits, with '?' for each character outside ASCII. */
static inline const char *hipshiftDetailNarrow(const wchar_t *wide, hipshiftDetailText *text) {
  size_t i;
  for (i = 0; wide && wide[i] && i + 1 < sizeof text->bytes; ++i)
    text->bytes[i] = (char)((unsigned long)wide[i] < 128 ? wide[i] : '?');
  text->bytes[i] = '\0';
  return text->bytes;
}

static inline const char *hipshiftDetailMessage(const hipshiftTraceEventAttributes_t *event,
                                                hipshiftDetailText *text) {
  switch (event && event->message.ascii ? event->messageType : 0) {
  case HIPSHIFT_TRACE_MESSAGE_TYPE_ASCII:
    return event->message.ascii;
  case HIPSHIFT_TRACE_MESSAGE_TYPE_UNICODE:
    return hipshiftDetailNarrow(event->message.unicode, text);
  case HIPSHIFT_TRACE_MESSAGE_TYPE_REGISTERED:
    return (const char *)event->message.registered;
  default:
    return "";
  }
}

/* Marks and ranges */

static inline void hipshiftTraceMarkW(const wchar_t *message) {
  hipshiftDetailText text;
  roctxMarkA(hipshiftDetailNarrow(message, &text));
}

static inline int hipshiftTraceRangePushW(const wchar_t *message) {
  hipshiftDetailText text;
  return roctxRangePushA(hipshiftDetailNarrow(message, &text));
}

static inline roctx_range_id_t hipshiftTraceRangeStartW(const wchar_t *message) {
  hipshiftDetailText text;
  return roctxRangeStartA(hipshiftDetailNarrow(message, &text));
}

static inline void hipshiftTraceMarkEx(const hipshiftTraceEventAttributes_t *event) {
  hipshiftDetailText text;
  roctxMarkA(hipshiftDetailMessage(event, &text));
}

static inline int hipshiftTraceRangePushEx(const hipshiftTraceEventAttributes_t *event) {
  hipshiftDetailText text;
  return roctxRangePushA(hipshiftDetailMessage(event, &text));
}

static inline roctx_range_id_t
hipshiftTraceRangeStartEx(const hipshiftTraceEventAttributes_t *event) {
  hipshiftDetailText text;
  return roctxRangeStartA(hipshiftDetailMessage(event, &text));
}

/* Domains */

static inline hipshiftTraceDomainHandle_t hipshiftTraceDomainCreate(const void *name) {
  return (hipshiftTraceDomainHandle_t)name;
}

static inline void hipshiftTraceDomainDestroy(hipshiftTraceDomainHandle_t domain) { (void)domain; }

static inline void hipshiftTraceDomainMarkEx(hipshiftTraceDomainHandle_t domain,
                                             const hipshiftTraceEventAttributes_t *event) {
  (void)domain;
  hipshiftTraceMarkEx(event);
}

static inline int hipshiftTraceDomainRangePushEx(hipshiftTraceDomainHandle_t domain,
                                                 const hipshiftTraceEventAttributes_t *event) {
  (void)domain;
  return hipshiftTraceRangePushEx(event);
}

static inline int hipshiftTraceDomainRangePop(hipshiftTraceDomainHandle_t domain) {
  (void)domain;
  return roctxRangePop();
}

static inline roctx_range_id_t
hipshiftTraceDomainRangeStartEx(hipshiftTraceDomainHandle_t domain,
                                const hipshiftTraceEventAttributes_t *event) {
  (void)domain;
  return hipshiftTraceRangeStartEx(event);
}

static inline void hipshiftTraceDomainRangeEnd(hipshiftTraceDomainHandle_t domain,
                                               roctx_range_id_t range) {
  (void)domain;
  roctxRangeStop(range);
}

/* The copy lasts as long as the program, since NVTX has no call that ends a registration. */
static inline hipshiftTraceStringHandle_t
hipshiftTraceDomainRegisterStringA(hipshiftTraceDomainHandle_t domain, const char *message) {
  const size_t bytes = strlen(message) + 1;
  void *copy = malloc(bytes);
  (void)domain;
  if (copy)
    memcpy(copy, message, bytes);
  return (hipshiftTraceStringHandle_t)copy;
}

static inline hipshiftTraceStringHandle_t
hipshiftTraceDomainRegisterStringW(hipshiftTraceDomainHandle_t domain, const wchar_t *message) {
  hipshiftDetailText text;
  return hipshiftTraceDomainRegisterStringA(domain, hipshiftDetailNarrow(message, &text));
}

/* Stands for the calls that label a thread, stream or category for the profiler's display. ROCTX
   has no labels; the arguments are still evaluated. */
#define HIPSHIFT_TRACE_LABEL(object, label) ((void)(object), (void)(label))

#endif
