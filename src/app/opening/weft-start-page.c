#include "config.h"

#include "app/opening/weft-start-page.h"

#include <glib/gi18n.h>

#include "app/opening/weft-recent.h"
#include "loading/weft-load.h"
#include "util/weft-install.h"

static const struct
{
  const char *path;
  const char *title;
  const char *description;
} samples[] = {
  { "eztrace-late", N_ ("An MPI pipeline with one late rank"), N_ ("OTF2, recorded by EZTrace") },
  { "caliper-mpi", N_ ("MPI ranks with split communicators"), N_ ("Traced by Caliper") },
  { "caliper-profile.cali", N_ ("A profile of four ranks"), N_ ("Profiled by Caliper") },
  { "synthetic-halo", N_ ("A halo exchange"), N_ ("OTF, generated") },
  { "graal-fib.bgv.gz", N_ ("Graal compiles a Fibonacci function"), N_ ("BGV, from JDK 11") },
  { "graal2011-pick.igv.xml", N_ ("The phases of an early Graal"), N_ ("IGV XML") },
  { "synthetic-pir-function.log", N_ ("Ř optimizes a function"), N_ ("PIR log, generated") },
  { "synthetic-jit.rds.gz", N_ ("A JIT caught in a deopt loop"), N_ ("Ř recording, generated") },
  { "r-dyntrace.revents", N_ ("The R interpreter at work"), N_ ("Events recorded on R-dyntrace") },
  { "job.Rprof", N_ ("An R script’s time and memory"), N_ ("Sampled by Rprof") },
  { "synthetic-ring.json", N_ ("Workers in a ring, tied by flows"),
    N_ ("Chrome trace events, generated") },
  { "synthetic-ring.paje", N_ ("States, links and variables"), N_ ("Pajé, generated") },
  { "synthetic-gossip.log", N_ ("Messages without a common clock"),
    N_ ("Vector-clock log, generated") },
};

struct _WeftStartPage
{
  AdwBin parent_instance;

  AdwPreferencesGroup *recent;
  AdwPreferencesGroup *samples;
};

G_DEFINE_FINAL_TYPE (WeftStartPage, weft_start_page, ADW_TYPE_BIN)

static void
add_row (AdwPreferencesGroup *group, const char *title, const char *subtitle, GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE,
                                 "title-lines", 1, "subtitle-lines", 1, NULL);

  g_object_set (row, "title", title, "subtitle", subtitle, NULL);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", uri);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.open-uri");
  adw_preferences_group_add (group, row);
  gtk_widget_set_visible (GTK_WIDGET (group), TRUE);
}

static void
weft_start_page_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), WEFT_TYPE_START_PAGE);

  G_OBJECT_CLASS (weft_start_page_parent_class)->dispose (object);
}

static void
weft_start_page_class_init (WeftStartPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = weft_start_page_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, WEFT_RESOURCES "weft-start-page.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftStartPage, recent);
  gtk_widget_class_bind_template_child (widget_class, WeftStartPage, samples);
}

static void
weft_start_page_init (WeftStartPage *self)
{
  g_autoptr (GPtrArray) recent = weft_recent_list ();
  g_autofree char *folder = weft_install_dup_samples_folder ();

  gtk_widget_init_template (GTK_WIDGET (self));

  for (guint i = 0; i < recent->len; i++)
    {
      g_autofree char *name = weft_load_dup_title ((GFile *const *) &recent->pdata[i], 1);
      g_autofree char *place = weft_dup_folder_label (recent->pdata[i]);

      add_row (self->recent, name, place, recent->pdata[i]);
    }

  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autoptr (GFile) file = g_file_new_build_filename (folder, samples[i].path, NULL);

      if (g_file_query_exists (file, NULL))
        add_row (self->samples, _ (samples[i].title), _ (samples[i].description), file);
    }
}
