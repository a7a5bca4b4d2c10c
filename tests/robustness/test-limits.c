/* Past a limit of docs/limits.md, weft-cli names the cause within little memory and time. */

#include "config.h"

#include <unistd.h>

#include "support/weft-test.h"

/* Sanitizers reserve terabytes of addresses, and are slow. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define IS_SANITIZED TRUE
#else
#define IS_SANITIZED FALSE
#endif

#define BYTES(text) (text), sizeof (text) - 1
#define MIB (1 << 20)

#define BGV "BIGV\7\0"
#define PAJE                                                                                       \
  "%EventDef PajePopState 1\n% Time date\n% Type string\n% Container string\n%EndEventDef\n"
#define RDS "X\n\0\0\0\2\0\4\0\2\0\2\3\0\0\0\0\x13\0\0\0\2\0\0\0\x13\0\0\0\1"
#define BOMB "unpacks to more than"

/* A start, and then a unit again and again. */
typedef struct
{
  const char *name;
  const char *start;
  gsize start_size;
  const char *unit;
  gsize unit_size;
  guint mebibytes; /* packed, if more than one */
  const char *cause;
} Case;

static const Case cases[] = {
  { "bomb/bgv", BYTES (BGV "\0\0\0\0\1\x0f\0\0\0"), BYTES ("x"), 4096, BOMB },
  { "bomb/chrome", BYTES ("{\"traceEvents\":[{\"name\":\""), BYTES ("x"), 4096, BOMB },
  { "bomb/igv-xml", BYTES ("<graphDocument><properties><p name='a'>"), BYTES ("x"), 4096, BOMB },
  { "bomb/paje", BYTES (PAJE "1 0 S a\n"), BYTES ("# A comment, which takes no memory\n"), 4096,
    BOMB },
  { "bomb/rds", BYTES (RDS "\0\0\0\x10\0\0\0\1\0\4\0\x09\x7f\xff\xff\xff"), BYTES ("x"), 4096,
    BOMB },
  { "count/bgv-nodes", BYTES (BGV "\1\0\0\0\1\0\0\0\1g\0\0\0\0\0\0\x7f\xff\xff\xff"),
    BYTES ("\xff"), 1, "Byte " },
  { "count/rds-list", BYTES (RDS "\0\0\0\x13\xff\xff\xff\xff\x7f\0\0\0\0\0\0\0"),
    BYTES ("\0\0\0\xfe"), 1, "cut short" },
  { "depth/chrome", BYTES ("{\"traceEvents\":[{\"args\":"), BYTES ("["), 1, "more than 1024 deep" },
  { "depth/igv-xml", BYTES ("<graphDocument>"), BYTES ("<group>"), 1, "more than 1024 deep" },
  { "depth/rds", BYTES (RDS), BYTES ("\0\0\0\x13\0\0\0\1"), 1, "more than 2000 deep" },
  { "width/paje", BYTES ("%EventDef PajePopState 1\n"), BYTES ("% A int\n"), 1,
    "more than 64 fields" },
};

static WeftTestRun
run_info (const char *path, guint mebibytes)
{
  g_autofree char *script =
      IS_SANITIZED ? g_strdup ("exec \"$@\"")
                   : g_strdup_printf ("ulimit -v %u; ulimit -t 5; exec \"$@\"", mebibytes << 10);

  return weft_test_spawn (
      (const char *[]){ "sh", "-c", script, "sh", weft_test_get_cli (), "info", path, NULL });
}

static void
assert_names (const char *path, const char *cause)
{
  g_auto (WeftTestRun) run = run_info (path, 1536);

  g_assert_cmpint (run.status, <=, 1);
  if (strstr (run.errors, cause) == NULL)
    g_assert_cmpstr (run.errors, ==, cause);
}

static GString *
repeat (GString *text, const char *unit, gsize unit_size, gsize size)
{
  for (gsize done = 0; done < size; done += unit_size)
    g_string_append_len (text, unit, (gssize) unit_size);

  return text;
}

/* Frees @text. */
static GString *
pack (GString *text, GZlibCompressorFormat format, guint times)
{
  g_autoptr (GZlibCompressor) compressor = g_zlib_compressor_new (format, 6);
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GOutputStream) output =
      g_converter_output_stream_new (memory, G_CONVERTER (compressor));

  while (times-- > 0)
    g_assert_true (g_output_stream_write_all (output, text->str, text->len, NULL, NULL, NULL));
  g_assert_true (g_output_stream_close (output, NULL, NULL));

  return g_string_append_len (
      g_string_truncate (text, 0),
      g_memory_output_stream_get_data (G_MEMORY_OUTPUT_STREAM (memory)),
      (gssize) g_memory_output_stream_get_data_size (G_MEMORY_OUTPUT_STREAM (memory)));
}

static void
test_case (gconstpointer data)
{
  const GZlibCompressorFormat gzip = G_ZLIB_COMPRESSOR_FORMAT_GZIP;
  const Case *self = data;
  g_autoptr (GString) file = g_string_new_len (self->start, (gssize) self->start_size);
  g_autoptr (GString) rest = repeat (g_string_new (NULL), self->unit, self->unit_size, MIB);
  g_autofree char *path = NULL;

  /* A gzip file may be many, one after the other; and those are packed once more. */
  if (self->mebibytes > 1)
    {
      rest = pack (rest, gzip, 1);
      file = repeat (pack (file, gzip, 1), rest->str, rest->len, rest->len * self->mebibytes);
      file = pack (file, gzip, 1);
    }
  else
    {
      g_string_append_len (file, rest->str, (gssize) rest->len);
    }

  path = weft_test_write ("input", file->str, (gssize) file->len);
  assert_names (path, self->cause);
}

static void
test_otf_bomb (void)
{
  g_autoptr (GString) stream =
      pack (repeat (g_string_new (NULL), BYTES ("x"), MIB), G_ZLIB_COMPRESSOR_FORMAT_ZLIB, 140);
  g_autofree char *anchor = weft_test_write ("otf/t.otf", "1:1\n", -1);

  g_free (weft_test_write ("otf/t.0.def", "DP1NM\"a\"\n", -1));
  g_free (weft_test_write ("otf/t.1.events.z", stream->str, (gssize) stream->len));
  assert_names (anchor, BOMB);
}

/* The rest is a hole, which takes no room. */
static char *
write_long_file (const char *start, const char *line, off_t size)
{
  g_autoptr (GString) text =
      repeat (g_string_new (start), line, strlen (line), WEFT_SOURCE_HEAD_SIZE);
  char *path = weft_test_write ("long", text->str, -1);

  g_assert_no_errno (truncate (path, size));

  return path;
}

static void
test_long_line (void)
{
  g_autofree char *path = write_long_file (PAJE, "1 0 S a\n", (off_t) 8192 * MIB);

  assert_names (path, "longer than 256 MiB");
}

static void
test_long_log (void)
{
  g_autofree char *path = write_long_file ("a {\"a\":1}\n", "text\n", (off_t) 2048 * MIB);

  assert_names (path, "longer than 2 GiB");
}

static void
test_deep_folder (void)
{
  g_autoptr (GString) name = repeat (g_string_new (NULL), BYTES ("d/"), strlen ("d/") * 18);
  g_autofree char *top = weft_test_scratch_path ("d");

  g_free (weft_test_write (g_string_append (name, "file")->str, "", 0));
  assert_names (top, "more than 16 folders deep");
}

static void
test_out_of_memory (void)
{
  g_autofree char *path = write_long_file (PAJE, "1 0 S a\n", (off_t) 200 * MIB);
  g_auto (WeftTestRun) run = run_info (path, 200);

  g_assert_cmpint (run.status, ==, 1);
  g_assert_cmpstr (run.errors, ==, "weft-cli: There is not enough memory for this input\n");
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *name = g_strconcat ("/limits/", cases[i].name, NULL);

      g_test_add_data_func (name, &cases[i], test_case);
    }
  g_test_add_func ("/limits/bomb/otf", test_otf_bomb);
  g_test_add_func ("/limits/long-line", test_long_line);
  g_test_add_func ("/limits/long-log", test_long_log);
  g_test_add_func ("/limits/deep-folder", test_deep_folder);
  if (!IS_SANITIZED)
    g_test_add_func ("/limits/out-of-memory", test_out_of_memory);

  return g_test_run ();
}
