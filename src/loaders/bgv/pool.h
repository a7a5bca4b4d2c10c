#pragma once

#include "loaders/bgv/cursor.h"
#include "model/graphs/weft-graph-store.h"
#include "model/weft-builder.h"

G_BEGIN_DECLS

/* The longest text that is put together from constants, each of which a few bytes can repeat. */
#define MAX_TEXT (64 << 10)

/* As the file numbers them. */
typedef enum
{
  POOL_UNDEFINED,
  POOL_STRING,
  POOL_ENUM,
  POOL_CLASS,
  POOL_METHOD,
  POOL_NULL,
  POOL_NODE_CLASS,
  POOL_FIELD,
  POOL_SIGNATURE,
  POOL_POSITION,
  POOL_NODE,
} PoolKind;

typedef struct
{
  WeftStringId name;
  WeftStringId type;
  gboolean is_list;
} Port;

/**
 * NodeClass:
 * @template: how to make a label, or 0 if @label is the label of every node
 * @ports: the inputs, then the successors
 */
typedef struct
{
  WeftStringId name;
  WeftStringId template;
  WeftStringId label;
  guint n_inputs;
  guint n_ports;
  Port ports[];
} NodeClass;

typedef struct
{
  guint32 count;
  WeftStringId names[];
} EnumConstants;

/* What a reference stands for. It stays good when its slot is used again. */
typedef struct
{
  PoolKind kind;
  WeftStringId text;
  WeftStringId short_text;
  union
  {
    WeftMethodId method;
    WeftPositionId position;
    const NodeClass *node_class;
    const EnumConstants *constants; /* of a class, if it is an enum */
  };
} PoolValue;

/* The constants that a stream has defined, in slots that it fills again and again. */
typedef struct _Pool Pool;

Pool *pool_new (WeftBuilder *builder, guint version);
void pool_free (Pool *self);

PoolValue pool_read (Pool *self, Cursor *cursor);

/* Keeps, or takes back, the definitions that were read since the last of these calls. */
void pool_keep (Pool *self);
void pool_take_back (Pool *self);

G_END_DECLS
