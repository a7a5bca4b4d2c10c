/* Processes: the streams that the anchor puts them in, their lanes and their ranks. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "loaders/otf/otf-archive.h"

/* A line is STREAM:PROCESS,PROCESS... */
static gboolean
parse_anchor_line (const char *text, WeftIdTable *homes)
{
  guint64 stream;

  text = otf_skip_blanks (otf_parse_number (text, &stream));
  if (*text != ':')
    return FALSE;

  for (text = otf_skip_blanks (text + 1); otf_is_digit (*text);)
    {
      guint64 process;

      text = otf_skip_blanks (otf_parse_number (text, &process));
      text = otf_skip_blanks (text + (*text == ','));
      *(guint64 *) weft_id_table_ensure (homes, process) = stream;
    }

  return *text == '\0';
}

/**
 * otf_read_anchor:
 * @homes: gets the stream of each process, as a #guint64
 */
gboolean
otf_read_anchor (WeftSource *anchor, WeftIdTable *homes, GError **error)
{
  g_autoptr (GError) cause = NULL;
  WeftLine line;

  while (weft_source_read_line (anchor, &line, &cause))
    {
      const char *text = otf_skip_blanks (line.text);

      if (*text != '\0' && !parse_anchor_line (text, homes))
        return weft_fail (error, WEFT_ERROR_INVALID,
                          _ ("Line %llu of the OTF anchor is not a stream and its processes"),
                          (unsigned long long) line.number);
    }

  if (cause != NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  else if (homes->length == 0)
    weft_fail (error, WEFT_ERROR_INVALID, _ ("The OTF anchor lists no processes"));
  else
    return TRUE;

  return FALSE;
}

static const OtfProcess *
find_member (const OtfArchive *self, const OtfDefinition *group, gsize rank)
{
  if (rank >= group->members.length)
    return NULL;

  return weft_id_table_find (&self->processes, weft_vector_index (&group->members, guint64, rank));
}

/* Returns the position in @group of @process or of one of its threads, or %WEFT_NONE. */
guint32
otf_group_find_rank (const OtfDefinition *group, const OtfProcess *process)
{
  return weft_id_map_lookup (&group->ranks, process->top->lane);
}

/* Gives @process and all its ancestors their top. In a circle, the first that is met again is it.
 */
static void
find_top (OtfArchive *self, OtfProcess *process)
{
  g_autoptr (GPtrArray) path = g_ptr_array_new ();
  OtfProcess *top = process;

  while (process != NULL && process->top == NULL)
    {
      top = process->top = process;
      g_ptr_array_add (path, process);
      process =
          process->parent != 0 ? weft_id_table_find (&self->processes, process->parent) : NULL;
    }

  if (process != NULL)
    top = process->top;
  for (guint i = 0; i < path->len; i++)
    ((OtfProcess *) path->pdata[i])->top = top;
}

static void
assign_ranks (OtfArchive *self)
{
  WEFT_ID_TABLE_FOREACH (&self->tables[TABLE_PROCESS_GROUP], const OtfDefinition, group)
    {
      const char *name = weft_catalog_get_string (self->catalog, group->name);

      if (!g_str_equal (name, "MPI_COMM_WORLD") && !g_str_equal (name, "MPI Communicator 0"))
        continue;

      for (gsize rank = 0; rank < group->members.length; rank++)
        if (find_member (self, group, rank) != NULL)
          find_member (self, group, rank)->top->rank = rank;
      return;
    }
}

static void
add_lane (OtfArchive *self, OtfProcess *process)
{
  OtfProcess *top = process->top;
  WeftLaneInfo info = WEFT_LANE_INFO_INIT;

  if (top->group == WEFT_NONE)
    top->group = weft_builder_add_lane_group (
        self->builder, &(WeftLaneGroup){ top->name, WEFT_LANE_GROUP_PROCESS, WEFT_NONE, 0 });

  info.name = process->name;
  info.group = top->group;
  info.rank = top->rank;
  info.properties = process->properties;
  process->lane = weft_builder_add_lane (self->builder, &info);
}

static void
index_members (OtfArchive *self, OtfDefinition *group)
{
  for (gsize rank = 0; rank < group->members.length; rank++)
    {
      const OtfProcess *member = find_member (self, group, rank);

      if (member != NULL
          && (member == member->top || otf_group_find_rank (group, member) == WEFT_NONE))
        weft_id_map_insert (&group->ranks, member->top->lane, rank);
    }
}

void
otf_archive_add_lanes (OtfArchive *self, const WeftIdTable *homes)
{
  WEFT_ID_TABLE_FOREACH (homes, const guint64, stream)
    {
      OtfProcess *process =
          weft_id_table_ensure (&self->processes, weft_id_table_get_entry (stream)->id);

      process->has_stream = TRUE;
      process->stream = *stream;
    }

  WEFT_ID_TABLE_FOREACH (&self->processes, OtfProcess, process)
    {
      g_autofree char *name = g_strdup_printf (
          "Process %llu", (unsigned long long) weft_id_table_get_entry (process)->id);

      if (process->name == 0)
        process->name = weft_catalog_add_string (self->catalog, name);
      process->group = WEFT_NONE;
      process->rank = WEFT_NONE;
      find_top (self, process);
    }

  assign_ranks (self);

  WEFT_ID_TABLE_FOREACH (&self->processes, OtfProcess, process)
    add_lane (self, process);
  WEFT_ID_TABLE_FOREACH (&self->tables[TABLE_PROCESS_GROUP], OtfDefinition, group)
    index_members (self, group);
}
