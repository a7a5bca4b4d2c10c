/* The targets under libFuzzer. build-aux/fuzz builds and runs this.
 *
 *   fuzzer --list
 *   fuzzer --seed TARGET CORPUS FOLDER...
 *   fuzzer --run TARGET CPU-SECONDS LIBFUZZER-ARGUMENT...
 */

#include "config.h"

#include <sanitizer/lsan_interface.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>

#include "fuzz/targets.h"
#include "loading/weft-registry.h"
#include "support/weft-test.h"

/* Times are the processor's, so that a busy machine neither shortens a run nor fakes a hang. */
#define HANG_SECONDS 10

int LLVMFuzzerRunDriver (int *argc, char ***argv, int (*run) (const guint8 *data, gsize size));

static const char *target;
static double seconds;

/* Weft then starts no workers, which would take longer than most inputs. */
int
sched_getaffinity (pid_t pid, size_t size, cpu_set_t *set)
{
  CPU_ZERO_S (size, set);
  CPU_SET_S (0, size, set);

  return 0;
}

/* For a hang and for GLib's fatal warnings: libFuzzer saves the input on this signal. */
static void
turn_into_abort (int signal)
{
  abort ();
}

static int
run (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) input = g_bytes_new_static (data, size);

  setitimer (ITIMER_PROF, &(struct itimerval){ .it_value.tv_sec = HANG_SECONDS }, NULL);
  target_run (target, input);
  setitimer (ITIMER_PROF, &(struct itimerval){ 0 }, NULL);

  /* On this signal libFuzzer stops, without the check for leaks that an exit has. */
  if (clock () > seconds * CLOCKS_PER_SEC)
    {
      __lsan_do_leak_check ();
      raise (SIGUSR1);
    }

  return 0;
}

static void
write_seeds (const char *name, const char *corpus, const char *const *folders)
{
  g_autoptr (GPtrArray) seeds = target_dup_seeds (name, folders);

  for (guint i = 0; i < seeds->len; i++)
    {
      g_autofree char *sum = g_compute_checksum_for_bytes (G_CHECKSUM_SHA1, seeds->pdata[i]);
      g_autofree char *path = g_build_filename (corpus, sum, NULL);
      gsize size;
      const char *bytes = g_bytes_get_data (seeds->pdata[i], &size);

      g_assert_true (
          g_file_set_contents_full (path, bytes, size, G_FILE_SET_CONTENTS_NONE, 0644, NULL));
    }
}

int
main (int argc, char **argv)
{
  g_auto (GStrv) names = NULL;

  weft_test_init_scratch ();
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);

  /* This also loads the plugins, whose counters libFuzzer has to know of when it starts. */
  names = target_list ();

  if (argc > 3 && g_str_equal (argv[1], "--run"))
    {
      target = argv[2];
      seconds = g_ascii_strtod (argv[3], NULL);
      signal (SIGPROF, turn_into_abort);
      signal (SIGTRAP, turn_into_abort);
      argv[3] = argv[0];
      argv += 3;
      argc -= 3;
      return LLVMFuzzerRunDriver (&argc, &argv, run);
    }

  if (argc > 3 && g_str_equal (argv[1], "--seed"))
    write_seeds (argv[2], argv[3], (const char *const *) argv + 4);
  else
    for (guint i = 0; names[i] != NULL; i++)
      puts (names[i]);

  return EXIT_SUCCESS;
}
