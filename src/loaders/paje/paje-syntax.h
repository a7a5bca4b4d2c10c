#pragma once

#include "loading/weft-lines.h"
#include "model/weft-string-cache.h"
#include "util/weft-id-map.h"

#define PAJE_MAX_FIELDS 64

typedef enum
{
  PAJE_DEFINE_CONTAINER_TYPE,
  PAJE_DEFINE_STATE_TYPE,
  PAJE_DEFINE_EVENT_TYPE,
  PAJE_DEFINE_VARIABLE_TYPE,
  PAJE_DEFINE_LINK_TYPE,
  PAJE_DEFINE_ENTITY_VALUE,
  PAJE_CREATE_CONTAINER,
  PAJE_DESTROY_CONTAINER,
  PAJE_SET_STATE,
  PAJE_PUSH_STATE,
  PAJE_POP_STATE,
  PAJE_RESET_STATE,
  PAJE_NEW_EVENT,
  PAJE_SET_VARIABLE,
  PAJE_ADD_VARIABLE,
  PAJE_SUB_VARIABLE,
  PAJE_START_LINK,
  PAJE_END_LINK,
  PAJE_UNKNOWN_KIND,
} PajeKind;

/* What a field is for, under its old name or its new one. */
typedef enum
{
  PAJE_TIME,
  PAJE_NAME,
  PAJE_ALIAS,
  PAJE_TYPE,
  PAJE_CONTAINER,
  PAJE_VALUE,
  PAJE_PEER, /* the container where a link starts or ends */
  PAJE_KEY,
  PAJE_COLOUR,
  PAJE_EXTRA,
} PajeRole;

typedef struct
{
  const char *text; /* terminated */
  gsize length;
} PajeWord;

/**
 * PajeRecord:
 * @words: by role; empty where the definition has no such field
 * @extras: the producer's own fields
 *
 * One line of the body.
 */
typedef struct
{
  PajeKind kind;
  PajeWord words[PAJE_EXTRA + 1];
  WeftProperty extras[PAJE_MAX_FIELDS + 1];
  guint n_extras;
} PajeRecord;

/* Reads the header, and then the lines that it defines. */
typedef struct _PajeSyntax PajeSyntax;

PajeSyntax *paje_syntax_new (WeftStringCache *strings);
void paje_syntax_free (PajeSyntax *self);
WeftLineFate
paje_syntax_read (PajeSyntax *self, const WeftLine *line, PajeRecord *record, GError **error);

gboolean paje_parse_real (PajeWord word, double *value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PajeSyntax, paje_syntax_free)
