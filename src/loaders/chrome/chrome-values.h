#pragma once

#include "model/weft-string-cache.h"
#include "util/weft-vector.h"

typedef enum
{
  CHROME_TOKEN_STRING,
  CHROME_TOKEN_NUMBER,
  CHROME_TOKEN_BOOLEAN,
  CHROME_TOKEN_NULL,
  CHROME_TOKEN_KEY,
  CHROME_TOKEN_OBJECT,
  CHROME_TOKEN_ARRAY,
  CHROME_TOKEN_END,
} ChromeToken;

/**
 * ChromeValues:
 *
 * Turns the tokens of one JSON value into properties. Objects are flattened into dotted keys, and
 * an array stays one property, as JSON text.
 */
typedef struct
{
  WeftStringCache *strings;
  WeftVector *properties;
  GString *path;
  WeftVector path_lengths; /* of the open objects */
  GString *json;
  gsize json_depth;
} ChromeValues;

void chrome_values_init (ChromeValues *self, WeftStringCache *strings);
void chrome_values_clear (ChromeValues *self);

void chrome_values_start (ChromeValues *self, WeftVector *properties, const char *key);
void chrome_values_add (ChromeValues *self, ChromeToken token, const char *text, gsize length);
