#pragma once

#include "loading/weft-loader.h"

G_BEGIN_DECLS

typedef enum
{
  RIR_EVENT_COMPILE_START,
  RIR_EVENT_COMPILE,
  RIR_EVENT_COMPILE_END,
  RIR_EVENT_DEOPT,
  RIR_EVENT_INVOCATION,
  RIR_EVENT_UNREGISTER,
  RIR_EVENT_FEEDBACK,
  RIR_EVENT_CUSTOM,
  RIR_EVENT_UNKNOWN,
} RirEventKind;

typedef enum
{
  RIR_SLOT_CALL,
  RIR_SLOT_TEST,
  RIR_SLOT_TYPE,
  RIR_N_SLOT_KINDS,
} RirSlotKind;

/**
 * RirFunction:
 * @primitive: its place in R's table of builtins, or -1
 */
typedef struct
{
  const char *name;
  const char *environment;
  guint64 address;
  gint64 primitive;
} RirFunction;

/**
 * RirSlot:
 * @index: among the slots of its kind
 * @state: as Ř prints it, without the kind: "[ double (s) ]"
 * @callees: tells apart callees that print alike
 *
 * What the interpreter has seen at one place in a function.
 */
typedef struct
{
  RirSlotKind kind;
  guint32 index;
  const char *state;
  guint64 callees;
} RirSlot;

/**
 * RirListing:
 * @text: (nullable): lasts only as long as the event; the CSV has none
 */
typedef struct
{
  const char *text;
  gsize length;
  guint64 n_characters;
} RirListing;

/* Why a compilation began. Each part is a class name or %NULL, and a count or -1. */
typedef enum
{
  RIR_CAUSE_HEURISTIC,
  RIR_CAUSE_CONDITION,
  RIR_CAUSE_OSR,
  RIR_N_CAUSES,
} RirCause;

/* Whether a call lacked one of the version's assumptions, and could make up for it. */
typedef enum
{
  RIR_ASSUMPTION_NOT_PRESENT,
  RIR_ASSUMPTION_RECOVERED,
  RIR_ASSUMPTION_NOT_RECOVERED,
  RIR_N_ASSUMPTIONS,
} RirAssumption;

/**
 * RirEvent:
 * @number: from 1; the only clock that a recording has
 * @function: a row of the recording's functions, or %WEFT_NONE
 * @name: of a custom event, or the class of an unknown one
 * @context: of the version that is compiled, called or deoptimized
 * @reason: of a deopt, or the way that a call was made
 *
 * One event, decoded. Unless noted, its strings belong to the #RirRecording, so equal ones are
 * one pointer.
 */
typedef struct
{
  RirEventKind kind;
  guint64 number;
  guint32 function;
  const char *name;
  const char *context;
  const char *reason;
  union
  {
    struct
    {
      const char *causes[RIR_N_CAUSES];
      gint64 counts[RIR_N_CAUSES];
    } start;
    struct
    {
      const RirSlot *slots;
      guint n_slots;
      RirListing llvm;
      RirListing pir;
      guint64 n_exits;
    } compile;
    struct
    {
      gint64 milliseconds; /* -1 if it is not known */
      gboolean succeeded;
    } end;
    struct
    {
      const char *slot;
      guint32 origin;      /* the function that owns the slot, if that is known */
      const char *trigger; /* nullable */
    } deopt;
    struct
    {
      const char *context;
      RirAssumption missing_assumption;
      guint64 address;
      gboolean is_native;
    } call;
    struct
    {
      RirSlot slot;
      gboolean is_in_promise;
      gboolean has_changed;
      gboolean follows_deopt;
    } feedback;
  };
} RirEvent;

typedef gboolean (*RirEventFunc) (const RirEvent *event, gpointer user_data, GError **error);

/**
 * RirRecording:
 * @builder: takes what the reader has to report
 * @functions: (element-type RirFunction): those of an event are there before it arrives
 *
 * What a reader of either form of recording fills, and where it sends the events.
 */
typedef struct
{
  WeftBuilder *builder;
  RirEventFunc func;
  gpointer user_data;
  GArray *functions;
  GStringChunk *strings;
} RirRecording;

void rir_recording_init (RirRecording *self,
                         WeftBuilder *builder,
                         RirEventFunc func,
                         gpointer user_data);
void rir_recording_clear (RirRecording *self);
void rir_recording_report_damage (RirRecording *self, guint64 count, const char *first);

static inline const char *
rir_recording_keep (RirRecording *self, const char *text)
{
  return g_string_chunk_insert_const (self->strings, text);
}

static inline const RirFunction *
rir_recording_get_function (const RirRecording *self, guint32 function)
{
  return &g_array_index (self->functions, RirFunction, function);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RirRecording, rir_recording_clear)

G_END_DECLS
