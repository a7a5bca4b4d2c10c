/* The yardstick for Chrome traces: yajl reads a file, and nothing is done with what it finds. */

#include <stdio.h>
#include <stdlib.h>
#include <yajl/yajl_parse.h>

int
main (int argc, char **argv)
{
  static unsigned char buffer[1 << 16];
  FILE *file = argc == 2 ? fopen (argv[1], "rb") : NULL;
  yajl_status status = yajl_status_ok;
  yajl_handle parser;
  size_t length;

  if (file == NULL)
    return EXIT_FAILURE;

  parser = yajl_alloc (NULL, NULL, NULL);
  while (status == yajl_status_ok && (length = fread (buffer, 1, sizeof buffer, file)) > 0)
    status = yajl_parse (parser, buffer, length);
  yajl_free (parser);

  return fclose (file) == 0 && status == yajl_status_ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
