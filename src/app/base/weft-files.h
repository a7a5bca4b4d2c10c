#pragma once

#include <gtk/gtk.h>

#include "app/base/weft-session.h"
#include "export/weft-output.h"

G_BEGIN_DECLS

/**
 * WeftFilesFunc:
 * @files: (element-type GFile): at least one
 *
 * Not called if the user cancels, or if the widget has gone.
 */
typedef void (*WeftFilesFunc) (GtkWidget *widget, GPtrArray *files);

void weft_choose_inputs (GtkWidget *widget, WeftFilesFunc func);
void weft_choose_folder (GtkWidget *widget, const char *title, WeftFilesFunc func);
void weft_choose_output (GtkWidget *widget,
                         const char *title,
                         WeftTrace *trace,
                         const char *const *extensions,
                         WeftFilesFunc func);

void weft_save_file (WeftSession *session,
                     GFile *file,
                     WeftWriteFunc write,
                     gpointer data,
                     GDestroyNotify free_data);
char *weft_dup_saving_result (GTask *task, GFile *file);

G_END_DECLS
