#pragma once

#include <adwaita.h>

/* Not yet registered. It opens no window by itself. */
AdwApplication *bl_application_new(void);
/* Opens the window that the command line asks for, and returns the exit status. */
int bl_application_main(char **argv);
