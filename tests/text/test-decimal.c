#include "config.h"

#include "support/weft-test.h"
#include "util/weft-decimal.h"
#include "util/weft-digits.h"

static void
test_exact (void)
{
  static const struct
  {
    const char *text;
    gint64 thousandths;
  } cases[] = {
    { "0", 0 },          { "1798871468823435.001", 1798871468823435001 },
    { "-1.5", -1500 },   { ".25", 250 },
    { "7.", 7000 },      { "1.2345e3", 1234500 },
    { "15E-4", 2 },      { "-0.0015", -2 },
    { "0.00049999", 0 }, { "0e99999999999", 0 },
  };
  WeftDecimal value;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_assert_true (weft_decimal_parse (&value, cases[i].text, strlen (cases[i].text), 3));
      g_assert_cmpint (weft_decimal_round (value), ==, cases[i].thousandths);
    }
}

static void
test_refused (void)
{
  static const char *const texts[] = {
    "", "-", ".", "1,5", "1e", "nan", "1e30", "3000000000000000"
  };
  WeftDecimal value;

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_assert_false (weft_decimal_parse (&value, texts[i], strlen (texts[i]), 3));
}

static void
test_digits (void)
{
  static const char *const refused[] = { "", "-1", "x1", "18446744073709551616",
                                         "100000000000000000000" };
  const char *padded = "0018446744073709551615,";
  guint64 value;

  g_assert_cmpstr (weft_parse_digits (padded, NULL, &value), ==, ",");
  g_assert_cmpuint (value, ==, G_MAXUINT64);
  g_assert_true (weft_parse_unsigned ("1234", 2, &value));
  g_assert_cmpuint (value, ==, 12);
  g_assert_false (weft_parse_unsigned ("12.5", 4, &value));

  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_null (weft_parse_digits (refused[i], NULL, &value));
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);
  g_test_add_func ("/decimal/exact", test_exact);
  g_test_add_func ("/decimal/refused", test_refused);
  g_test_add_func ("/decimal/digits", test_digits);

  return g_test_run ();
}
