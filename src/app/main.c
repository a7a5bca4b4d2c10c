#include "config.h"

#include "app/weft-application.h"
#include "util/weft-install.h"

int
main (int argc, char **argv)
{
  g_autoptr (WeftApplication) application = NULL;

  weft_install_init_locale ();
  g_set_application_name ("Weft");
  application = weft_application_new (G_APPLICATION_DEFAULT_FLAGS);

  return g_application_run (G_APPLICATION (application), argc, argv);
}
