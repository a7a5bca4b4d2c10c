#pragma once

#include "loading/weft-loader.h"
#include "util/weft-codec.h"

G_BEGIN_DECLS

typedef enum
{
  WEFT_OPTION_SETTING, /* changes how the input is read */
  WEFT_OPTION_NEEDED,  /* the same, and the load fails for want of a better value */
  WEFT_OPTION_PART,    /* chooses among the parts of the input, so it stays in sight */
} WeftOptionRole;

/**
 * WeftOption:
 * @key: in the options of a request
 * @hint: (nullable): a sentence or two
 * @value: in this load; empty for none
 * @choices: (nullable) (array zero-terminated=1): the values that it can have; without, any text
 * @labels: (nullable) (array zero-terminated=1): for people, one for each choice
 *
 * An option that a loader takes for the input at hand. Whoever runs the load can ask the user for
 * another value, and load again.
 */
typedef struct
{
  const char *key;
  const char *title;
  const char *hint;
  WeftOptionRole role;
  const char *value;
  const char *const *choices;
  const char *const *labels;
} WeftOption;

GPtrArray *weft_option_array_new (void);
void weft_option_array_code (GPtrArray *options, WeftCodec *codec);
guint weft_option_get_choice (const WeftOption *self);

const char *weft_load_request_get_option (const WeftLoadRequest *self, const char *key);
gboolean
weft_load_request_offer (const WeftLoadRequest *self, const WeftOption *option, GError **error);

G_END_DECLS
