#include "cli/commands.h"
#include "config.h"

#include <glib/gi18n.h>
#include <gsl/gsl_errno.h>
#include <locale.h>

int main(G_GNUC_UNUSED int argc, char **argv)
{
    setlocale(LC_ALL, "");
    gsl_set_error_handler_off();
    return bl_command_run(argv);
}
