#pragma once

#include "loaders/pir/pir-body.h"
#include "loading/weft-loader.h"

G_BEGIN_DECLS

/* A graph's properties take at most this many from the caller. */
#define PIR_MAX_PROPERTIES 7

/**
 * PirGraphInfo:
 * @text: (array length=length): what the body was parsed from
 */
typedef struct
{
  WeftGraphGroupId group;
  WeftStringId name;
  const char *text;
  gsize length;
  WeftProperty properties[PIR_MAX_PROPERTIES + 1];
  guint n_properties;
} PirGraphInfo;

WeftGraphId pir_graph_add (WeftBuilder *builder, const PirBody *body, PirGraphInfo *info);

G_END_DECLS
