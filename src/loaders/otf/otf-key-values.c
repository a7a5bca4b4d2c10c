/* A key-value list is a run of lines before the record that it belongs to. */

#include "config.h"

#include "loaders/otf/otf-archive.h"

enum
{
  TYPE_CHAR,
  TYPE_INT8,
  TYPE_INT16 = 3,
  TYPE_INT32 = 5,
  TYPE_INT64 = 7,
  TYPE_FLOAT = 9,
  TYPE_DOUBLE,
  TYPE_BYTES,
};

double
otf_float_from_bits (guint64 bits, gboolean is_double)
{
  guint32 narrow_bits = bits;
  float narrow;
  double wide;

  memcpy (&narrow, &narrow_bits, sizeof narrow);
  memcpy (&wide, &bits, sizeof wide);

  return is_double ? wide : (double) narrow;
}

/* Returns whether the array is complete. Each line states how many bytes are left, its own
 * included. */
static gboolean
take_bytes (OtfKeyValues *self, const OtfRecord *record)
{
  const char *digits = otf_record_has (record, FIELD_VALUE) ? record->starts[FIELD_VALUE] : "";
  guint64 count = 0;

  for (; otf_is_digit (digits[0]) && otf_is_digit (digits[1]); digits += 2, count++)
    *weft_vector_push (&self->bytes, char) =
        g_ascii_xdigit_value (digits[0]) << 4 | g_ascii_xdigit_value (digits[1]);

  return count >= otf_record_get (record, FIELD_LENGTH);
}

/* The format has no strings, so producers put text into arrays. Other arrays are shown as digits.
 */
static WeftStringId
show_bytes (WeftCatalog *catalog, const char *bytes, gsize count)
{
  gsize length = count > 0 && bytes[count - 1] == '\0' ? count - 1 : count;
  gboolean is_text = length == 0 || g_utf8_validate_len (bytes, length, NULL);
  g_autoptr (GString) digits = NULL;

  for (gsize i = 0; i < length; i++)
    is_text = is_text && (!g_ascii_iscntrl (bytes[i]) || g_ascii_isspace (bytes[i]));
  if (is_text)
    return length > 0 ? weft_catalog_add_string_len (catalog, bytes, length) : 0;

  digits = g_string_new (NULL);
  for (gsize i = 0; i < count; i++)
    g_string_append_printf (digits, "%02x", (guint8) bytes[i]);

  return weft_catalog_add_string (catalog, digits->str);
}

static WeftProperty
convert (WeftCatalog *catalog, WeftStringId key, guint64 type, guint64 bits)
{
  switch (type)
    {
    case TYPE_CHAR:
      return weft_property_string (key, show_bytes (catalog, &(char){ (char) bits }, 1));
    case TYPE_INT8:
      return weft_property_integer (key, (gint8) bits);
    case TYPE_INT16:
      return weft_property_integer (key, (gint16) bits);
    case TYPE_INT32:
      return weft_property_integer (key, (gint32) bits);
    case TYPE_INT64:
      return weft_property_integer (key, (gint64) bits);
    case TYPE_FLOAT:
    case TYPE_DOUBLE:
      return weft_property_real (key, otf_float_from_bits (bits, type == TYPE_DOUBLE));
    default:
      return weft_property_number (key, WEFT_VALUE_UNSIGNED, bits);
    }
}

void
otf_key_values_take (OtfKeyValues *self, const OtfArchive *archive, const OtfRecord *record)
{
  guint64 token = otf_record_get (record, FIELD_FIRST);
  guint64 type = otf_record_get (record, FIELD_TYPE);
  WeftStringId key = otf_archive_get_name (archive, TABLE_KEY, token);

  if (type == TYPE_BYTES && !take_bytes (self, record))
    return;

  if (key == 0)
    {
      char name[128];

      g_snprintf (name, sizeof name, "key %llu", (unsigned long long) token);
      key = weft_catalog_add_string (archive->catalog, name);
    }

  *weft_vector_push (&self->properties, WeftProperty) =
      type == TYPE_BYTES
          ? weft_property_string (
              key, show_bytes (archive->catalog, self->bytes.data, self->bytes.length))
          : convert (archive->catalog, key, type, otf_record_get (record, FIELD_VALUE));
  self->bytes.length = 0;
}

void
otf_key_values_clear (OtfKeyValues *self)
{
  weft_vector_clear (&self->properties);
  weft_vector_clear (&self->bytes);
}
