#pragma once

#include "loaders/paje/paje-syntax.h"
#include "model/lanes/weft-lane-draft.h"
#include "util/weft-id-table.h"

typedef struct _PajeContainer PajeContainer;

/* A state of another type than the container's first, while it lasts. */
typedef struct
{
  WeftTime begin;
  WeftNameId name;
  WeftEventProperties properties;
} PajeState;

/* What one type of state or variable is at present in one container. */
typedef struct _PajeSlot
{
  struct _PajeSlot *next; /* of the container's states */
  WeftVector states;      /* PajeState */
  WeftCounterId counter;
  gboolean has_counter;
  double value;
} PajeSlot;

struct _PajeContainer
{
  guint32 index;
  WeftStringId name;
  WeftStringId type;
  PajeContainer *parent;
  PajeContainer *first_child; /* of those that are alive */
  PajeContainer *next_sibling;
  gboolean has_children;
  gboolean is_destroyed;
  WeftRange life;

  WeftLaneBuilder *events; /* a draft, from its first event on */
  WeftStringId main_type;  /* of the states that form its call stack */
  PajeSlot *side_states;
  WeftLaneGroupId group;
};

/* Things are known by an alias or by their name, and an alias comes first. */
typedef struct
{
  WeftIdMap aliases;
  WeftIdMap names;
} PajeDirectory;

typedef struct
{
  WeftBuilder *builder;
  WeftCatalog *catalog;
  WeftStringCache *strings;
  int time_shift; /* the power of ten from the file's unit to nanoseconds */
  WeftTime last_time;
  guint64 line;

  PajeDirectory types;  /* to the type's name */
  PajeDirectory values; /* with the type's name, to a #WeftNameId */
  PajeDirectory container_ids;
  GPtrArray *containers;
  WeftIdTable slots; /* by container and type */
  guint64 n_undefined;
  guint64 first_undefined;

  WeftIdMap scopes;       /* by type, and whether it is structure */
  WeftIdTable open_links; /* by a hash of type and key */
  guint64 n_links;
  WeftStringId value_key;
} PajeRun;

/* paje-containers.c */
void paje_directory_add (PajeDirectory *self, guint64 alias, guint64 name, guint32 value);
guint32 paje_directory_find (const PajeDirectory *self, guint64 key);
void paje_directory_clear (PajeDirectory *self);

WeftStringId paje_run_intern (PajeRun *self, PajeWord word);
WeftStringId paje_run_get_type (PajeRun *self, PajeWord word);
void paje_run_create_container (PajeRun *self, const PajeRecord *record, WeftTime time);
PajeContainer *paje_run_get_container (PajeRun *self, PajeWord word, WeftTime time);
WeftLaneBuilder *paje_run_get_events (PajeRun *self, PajeContainer *container);
void paje_container_destroy (PajeContainer *self, WeftTime time);
void paje_run_add_lanes (PajeRun *self);
void paje_container_free (gpointer data);
void paje_container_end_states (PajeContainer *self, PajeSlot *slot, WeftTime time, gsize depth);

/* paje-events.c */
void paje_run_init (PajeRun *self, WeftBuilder *builder);
void paje_run_clear (PajeRun *self);
gboolean paje_run_add_record (PajeRun *self, PajeRecord *record);
void paje_run_finish (PajeRun *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PajeRun, paje_run_clear)
