/* Installs Weft, moves the prefix elsewhere, and uses what is there as its users would. */

#include "config.h"

#include "support/weft-test.h"

static char *prefix;

/* Runs in the scratch folder, with the installation first on every path. Returns the output. */
static char *
shell (const char *script)
{
  g_autofree char *folder = weft_test_scratch_path (".");
  g_autofree char *full = g_strconcat ("cd \"$0\"; ", script, NULL);
  g_auto (WeftTestRun) run =
      weft_test_spawn ((const char *[]){ "bash", "-eo", "pipefail", "-c", full, folder, NULL });

  if (run.status != 0)
    g_error ("%s\n%s%s", script, run.output, run.errors);

  return g_strchomp (g_steal_pointer (&run.output));
}

static void
run (const char *script)
{
  g_free (shell (script));
}

static void
assert_prints (const char *script, const char *pattern)
{
  g_autofree char *output = shell (script);

  if (!g_pattern_match_simple (pattern, output))
    g_error ("%s\nprinted: %s\nand not: %s", script, output, pattern);
}

static void
install (void)
{
  g_autofree char *source = weft_test_source_path (".");
  g_autofree char *build = g_test_build_filename (G_TEST_BUILT, "..", NULL);
  g_autofree char *absolute = g_canonicalize_filename (build, NULL);
  g_autofree char *path = NULL;

  prefix = weft_test_scratch_path ("moved prefix");
  path = g_strconcat (prefix, "/bin:", g_getenv ("PATH"), NULL);
  g_setenv ("SOURCE", source, TRUE);
  g_setenv ("BUILD", absolute, TRUE);
  g_setenv ("PREFIX", prefix, TRUE);
  g_setenv ("PATH", path, TRUE);
  g_setenv ("ID", APPLICATION_ID, TRUE);
  g_unsetenv ("LD_LIBRARY_PATH");

  run ("meson install -C \"$BUILD\" --no-rebuild --quiet --destdir \"$PWD/staged\";"
       "mv \"$(dirname \"$(find staged -name bin)\")\" \"$PREFIX\"; ln -s \"$PREFIX\" prefix;"
       "sed -i \"s|^prefix=.*|prefix=$PWD/prefix|\" $(find prefix/ -name weft-1.pc)");
}

static gboolean
has_window (void)
{
  g_autofree char *program = g_build_filename (prefix, "bin", "weft", NULL);

  if (!g_file_test (program, G_FILE_TEST_EXISTS))
    g_test_skip ("built with -Dgui=false");

  return g_file_test (program, G_FILE_TEST_EXISTS);
}

static void
test_samples (void)
{
  run ("for sample in prefix/share/weft/samples/*; do weft-cli info --json \"$sample\"; done "
       ">all.json 2>errors");
  assert_prints ("grep -c 'complete.: false' all.json || cat errors", "0");
  run ("weft-cli render prefix/share/weft/samples/eztrace-late -o late.png; test -s late.png");
}

/* EZTrace's chunks are large, so its trace is read through a temporary anchor. */
static void
test_temporary_folder (void)
{
  run ("info() { weft-cli info --json prefix/share/weft/samples/eztrace-late; };"
       "mkdir temporary; diff <(TMPDIR=$PWD/temporary info) <(TMPDIR=$PWD/missing info);"
       "TMPDIR=$PWD/missing info | grep '\"records\": 492'; rmdir temporary");
}

/* The page's own listings are what is built and run. */
static void
write_listings (void)
{
  run ("listing() { sed -n \"/^\\`\\`\\`$1\\$/,/^\\`\\`\\`\\$/{//!p}\" "
       "\"$SOURCE/docs/writing-a-loader.md\"; };"
       "listing text >jobs.toy; listing c >toy.c;"
       "echo \"export PKG_CONFIG_PATH=$PWD/$(find prefix/ -name pkgconfig):\\$PKG_CONFIG_PATH\" "
       ">build.sh; listing sh >>build.sh");
}

static void
test_loader_from_the_manual (void)
{
  write_listings ();
  assert_prints ("bash -e build.sh 2>&1",
                 "{*\"format\": \"toy\"*\"lanes\": 2,*\"spans\": 3,*\"duration_ns\": 900000,*");
  assert_prints ("echo '1 5' >>jobs.toy; gzip jobs.toy;"
                 "WEFT_LOADER_PATH=loaders weft-cli render jobs.toy.gz -o toy.png 2>&1",
                 "*line 5 is cut or damaged*");
}

static void
test_other_abi_is_refused (void)
{
  write_listings ();
  assert_prints ("sed -i 's/WEFT_LOADER_HEADER/.abi_version = 99/' toy.c; ! bash -e build.sh 2>&1",
                 "*loaders/toy.so was refused: It was built for loader ABI 99*");
}

static void
test_manual_pages (void)
{
  assert_prints ("groff -k -man -ww -z prefix/share/man/man1/*.1 2>&1", "");
  run ("groff -k -man -Tutf8 -P-cbou prefix/share/man/man1/weft-cli.1 >page;"
       "for command in $(weft-cli --help | awk '/^  [a-z]/ { print $1 }'); do"
       "  grep -q \"^   $command \" page; done;"
       "grep -A1 -e --raw-clocks page | grep 'Keep times'");
}

#define COMPLETE(words, position)                                                                  \
  ". prefix/share/bash-completion/completions/weft-cli; COMP_WORDS=(" words                        \
  "); COMP_CWORD=" #position "; _weft weft-cli; echo \"${COMPREPLY[@]}\""

static void
test_completion (void)
{
  assert_prints (COMPLETE ("weft-cli ren", 1), "render");
  assert_prints (COMPLETE ("weft-cli render --ou", 2), "--output");
  assert_prints (COMPLETE ("weft-cli render tra", 2), "");
}

static void
test_desktop_files (void)
{
  if (!has_window ())
    return;

  assert_prints ("desktop-file-validate \"prefix/share/applications/$ID.desktop\"", "");
  run ("glib-compile-schemas --strict --dry-run prefix/share/glib-2.0/schemas;"
       "xmllint --noout \"prefix/share/icons/hicolor/scalable/apps/$ID.svg\" "
       "\"prefix/share/icons/hicolor/symbolic/apps/$ID-symbolic.svg\";"
       "grep -qx \"id: $ID\" \"$SOURCE/flatpak/weft.yml\"");
  assert_prints ("weft --option nonsense 2>&1 || echo $?", "*takes KEY=VALUE*\n2");
}

/* As installed, and as with -Dscreenshot_url. Weft has no homepage to name. */
static void
test_metainfo (void)
{
  if (!has_window ())
    return;

  assert_prints (
      "sed -e \"s/@APPLICATION_ID@/$ID/; s|@SCREENSHOT_URL@|https://example.org|; /IF_\\|_IF/d\" "
      "\"$SOURCE/data/desktop/weft.metainfo.xml.in\" >\"$ID.metainfo.xml\";"
      "for file in {.,prefix/share/metainfo}/\"$ID.metainfo.xml\"; do"
      "  appstreamcli validate --no-net \"$file\" || true; done >findings;"
      "grep -c Validation findings; ! grep -v url-homepage-missing findings | grep '^[EW]:'",
      "2");
  run ("for name in $(grep -o '[a-z]*\\.png' \"$ID.metainfo.xml\"); do"
       "  test -s \"$SOURCE/docs/images/$name\"; done;"
       "grep -q 'release version=\"" PACKAGE_VERSION "\"' \"$ID.metainfo.xml\"");
}

static void
assert_type (const char *path, const char *type)
{
  g_autofree char *script = g_strdup_printf (
      "XDG_DATA_DIRS=$PREFIX/share:/usr/share gio info -a standard::content-type %s |"
      "sed -n 's/.*content-type: //p'",
      path);

  assert_prints (script, type);
}

static void
test_mime_types (void)
{
  static const char *const cases[][2] = {
    { "samples/eztrace-late/eztrace_log.otf2", "application/x-otf2" },
    { "samples/synthetic-halo/halo.otf", "application/x-open-trace-format" },
    { "samples/caliper-mpi/rank-0.cali", "application/x-caliper" },
    { "unpacked", "application/x-bgv" },
    { "samples/job.Rprof", "text/x-rprof" },
    { "samples/synthetic-pir-function.log", "text/x-pir" },
    { "nameless", "text/x-r-events" },
    { "graphs.xml", "application/x-igv+xml" },
    { "trace.json", "application/x-chrome-trace+json" },
    { "cff.otf", "font/otf" },
    { "truetype.otf", "font/?tf" },
    { "plain.xml", "application/xml" },
    { "bare.xml", "application/xml" },
    { "plain.json", "application/json" },
  };

  if (!has_window ())
    return;

  assert_prints (
      "XDG_DATA_DIRS=$PREFIX/share update-mime-database \"$PREFIX/share/mime\" 2>&1;"
      "ln -s prefix/share/weft/samples; cp samples/r-dyntrace.revents nameless;"
      "cp samples/graal2011-pick.igv.xml graphs.xml; echo '{\"traceEvents\":[]}' >trace.json;"
      "printf 'OTTO\\0\\12\\0\\200' >cff.otf; printf '\\0\\1\\0\\0\\0\\12\\0\\200' >truetype.otf;"
      "echo '<?xml version=\"1.0\"?><graph/>' >plain.xml; echo '<graph/>' >bare.xml;"
      "zcat samples/graal-fib.bgv.gz >unpacked;"
      "echo '{\"events\":[]}' >plain.json",
      "");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_type (cases[i][0], cases[i][1]);

  run ("diff <(sed -n 's/^MimeType=//p' \"prefix/share/applications/$ID.desktop\" | tr ';' '\\n' |"
       "grep . | sort) <(sort prefix/share/mime/types)");
}

#define GERMAN "LOCPATH=$PWD LC_ALL=de_DE.UTF-8 LANGUAGE=de "

/* A German writes 1,5 for 1.5, and no file may. */
static void
test_german (void)
{
  run ("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8");
  assert_prints (GERMAN "env printf %.1f 1", "1,0");
  assert_prints (GERMAN "weft-cli --help", "Aufruf: weft-cli BEFEHL*");

  run ("cd prefix/share/weft/samples; ln -s \"$OLDPWD/de_DE.UTF-8\";"
       "same() { weft-cli \"$@\" >c.out; " GERMAN "weft-cli \"$@\" | cmp - c.out; test -s c.out; };"
       "same export --format messages eztrace-late;"
       "same export --format dot --graph 0 graal2011-pick.igv.xml;"
       "same export --format layout --graph 0 graal2011-pick.igv.xml;"
       "same export --format rir-csv synthetic-jit.rds.gz;"
       "same query 'select *,avg(time.duration.ns) group by mpi.rank format json' caliper-mpi;"
       "for sample in synthetic-jit.rds.gz r-dyntrace.revents eztrace-late; do"
       "  same query 'select * format expand' $sample; done;"
       "numbers() { weft-cli \"$@\" | grep -oE '\": -?[0-9][0-9.,e+-]*'; };"
       "for command in info stats diagnose; do numbers $command --json eztrace-late >c.out;"
       "  " GERMAN "numbers $command --json eztrace-late | cmp - c.out; done;"
       "for sample in eztrace-late caliper-mpi job.Rprof; do"
       "  " GERMAN "weft-cli info --json $sample | python3 -m json.tool; done;"
       "rm c.out de_DE.UTF-8");
}

int
main (int argc, char **argv)
{
  int status;

  weft_test_init (&argc, &argv);
  install ();

  g_test_add_func ("/installed/samples", test_samples);
  g_test_add_func ("/installed/temporary-folder", test_temporary_folder);
  g_test_add_func ("/installed/plugin/from-the-manual", test_loader_from_the_manual);
  g_test_add_func ("/installed/plugin/other-abi", test_other_abi_is_refused);
  g_test_add_func ("/installed/manual-pages", test_manual_pages);
  g_test_add_func ("/installed/completion", test_completion);
  g_test_add_func ("/installed/desktop-files", test_desktop_files);
  g_test_add_func ("/installed/metainfo", test_metainfo);
  g_test_add_func ("/installed/mime-types", test_mime_types);
  g_test_add_func ("/installed/german", test_german);

  status = g_test_run ();
  g_free (prefix);

  return status;
}
