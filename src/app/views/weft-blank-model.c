#include "config.h"

#include "app/views/weft-blank-model.h"

struct _WeftBlankModel
{
  GObject parent_instance;

  guint length;
};

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return WEFT_BLANK_MODEL (model)->length;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (WeftBlankModel,
                               weft_blank_model,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
weft_blank_model_class_init (WeftBlankModelClass *klass)
{
}

static void
weft_blank_model_init (WeftBlankModel *self)
{
}

void
weft_blank_model_splice (WeftBlankModel *self, guint position, guint n_removed, guint n_added)
{
  self->length += n_added - n_removed;
  if (n_removed > 0 || n_added > 0)
    g_list_model_items_changed (G_LIST_MODEL (self), position, n_removed, n_added);
}
