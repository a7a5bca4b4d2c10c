#include "config.h"

#include "app/search/weft-bookmarks.h"

#include <glib/gi18n.h>

#include "app/base/weft-settings.h"
#include "model/weft-navigate.h"
#include "model/weft-ref.h"

/* The name, the range, the event, and a fingerprint of that. */
#define ENTRY "(s(xx)(uuuu)u)"

struct _WeftBookmarks
{
  GObject parent_instance;

  WeftSession *session; /* which owns us */
  GPtrArray *files;
  GVariant *entries;
  gboolean is_foreign; /* what is stored is of a later version, and is left alone */
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (WeftBookmarks, weft_bookmarks, G_TYPE_OBJECT)

/* The same whatever the language and the clocks that are shown. */
static guint32
get_fingerprint (WeftTrace *trace, WeftRef ref)
{
  WeftTrace *recorded = weft_trace_get_recorded (trace);

  return g_str_hash (weft_catalog_get_name_text (weft_trace_get_catalog (trace),
                                                 weft_trace_get_name (trace, ref)))
         + (guint32) weft_trace_get_range (recorded, ref).begin;
}

/* Another window may have changed them. */
static void
load (WeftBookmarks *self)
{
  g_autoptr (GVariant) stored =
      self->files != NULL ? weft_settings_dup_bookmarks (self->files) : NULL;
  guint32 version = 0;

  if (stored == NULL)
    return;

  self->is_foreign =
      !g_variant_lookup (stored, "version", "u", &version) || version > WEFT_BOOKMARKS_VERSION;
  if (!self->is_foreign)
    {
      GVariant *entries = g_variant_lookup_value (stored, "entries", G_VARIANT_TYPE ("a" ENTRY));

      if (entries != NULL)
        {
          g_variant_unref (self->entries);
          self->entries = entries;
        }
    }
}

/**
 * change:
 * @added: (nullable) (transfer floating)
 * @removed: (nullable)
 */
static void
change (WeftBookmarks *self, GVariant *added, GVariant *removed)
{
  GVariantBuilder entries;

  load (self);
  g_variant_builder_init (&entries, G_VARIANT_TYPE ("a" ENTRY));
  for (gsize i = 0; i < g_variant_n_children (self->entries); i++)
    {
      g_autoptr (GVariant) entry = g_variant_get_child_value (self->entries, i);

      if (removed != NULL && g_variant_equal (entry, removed))
        removed = NULL;
      else
        g_variant_builder_add_value (&entries, entry);
    }
  if (added != NULL)
    g_variant_builder_add_value (&entries, added);

  g_variant_unref (self->entries);
  self->entries = g_variant_ref_sink (g_variant_builder_end (&entries));
  if (self->files == NULL || self->is_foreign
      || !weft_settings_set_bookmarks (
          self->files, g_variant_new_parsed ("{'version': <%u>, 'entries': %v}",
                                             WEFT_BOOKMARKS_VERSION, self->entries)))
    weft_session_tell (self->session,
                       _ ("These bookmarks cannot be stored, and last until the window closes"));
  g_signal_emit (self, changed_signal, 0);
}

static void
weft_bookmarks_finalize (GObject *object)
{
  g_clear_pointer (&WEFT_BOOKMARKS (object)->files, g_ptr_array_unref);
  g_variant_unref (WEFT_BOOKMARKS (object)->entries);

  G_OBJECT_CLASS (weft_bookmarks_parent_class)->finalize (object);
}

static void
weft_bookmarks_class_init (WeftBookmarksClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = weft_bookmarks_finalize;

  changed_signal = g_signal_new ("changed", WEFT_TYPE_BOOKMARKS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
weft_bookmarks_init (WeftBookmarks *self)
{
  self->entries = g_variant_ref_sink (g_variant_new_array (G_VARIANT_TYPE (ENTRY), NULL, 0));
}

/**
 * weft_bookmarks_for_session:
 *
 * Returns: (transfer none)
 */
WeftBookmarks *
weft_bookmarks_for_session (WeftSession *session)
{
  WeftBookmarks *self = g_object_get_data (G_OBJECT (session), "weft-bookmarks");

  if (self == NULL)
    {
      self = g_object_new (WEFT_TYPE_BOOKMARKS, NULL);
      self->session = session;
      g_object_set_data_full (G_OBJECT (session), "weft-bookmarks", self, g_object_unref);
    }

  return self;
}

/**
 * weft_bookmarks_set_files:
 * @files: (element-type GFile): once, before any bookmark is added
 */
void
weft_bookmarks_set_files (WeftBookmarks *self, GPtrArray *files)
{
  self->files = g_ptr_array_ref (files);
  load (self);
  g_signal_emit (self, changed_signal, 0);
}

guint
weft_bookmarks_get_count (WeftBookmarks *self)
{
  return g_variant_n_children (self->entries);
}

/* Within the trace, which may have become shorter. */
WeftRange
weft_bookmarks_get_range (WeftBookmarks *self, guint position)
{
  WeftTime duration = weft_trace_get_duration (weft_session_get_trace (self->session));
  WeftRange range;

  g_variant_get_child (self->entries, position, "(&s(xx)*u)", NULL, &range.begin, &range.end, NULL,
                       NULL);
  range.begin = CLAMP (range.begin, 0, duration);
  range.end = CLAMP (range.end, range.begin, duration);

  return range;
}

/* Its name lasts until the next change. */
WeftBookmark
weft_bookmarks_get (WeftBookmarks *self, guint position)
{
  WeftTrace *trace = weft_session_get_trace (self->session);
  WeftBookmark bookmark = { .range = weft_bookmarks_get_range (self, position) };
  guint32 fingerprint;
  WeftRef ref;

  g_variant_get_child (self->entries, position, "(&s*(uuuu)u)", &bookmark.name, NULL, &ref.kind,
                       &ref.owner, &ref.series, &ref.index, &fingerprint);
  if (weft_ref_is_event (ref) && weft_trace_holds (trace, ref)
      && get_fingerprint (trace, ref) == fingerprint)
    bookmark.ref = ref;

  return bookmark;
}

void
weft_bookmarks_add (WeftBookmarks *self, const WeftBookmark *bookmark)
{
  WeftRef ref = bookmark->ref;

  change (self,
          g_variant_new (ENTRY, bookmark->name, bookmark->range.begin, bookmark->range.end,
                         ref.kind, ref.owner, ref.series, ref.index,
                         get_fingerprint (weft_session_get_trace (self->session), ref)),
          NULL);
}

void
weft_bookmarks_remove (WeftBookmarks *self, guint position)
{
  g_autoptr (GVariant) entry = g_variant_get_child_value (self->entries, position);

  change (self, NULL, entry);
}
