#pragma once

#include "views/view.h"

char *bl_bounds_csv(const BlViewInput *input);
char *bl_bounds_latex(const BlViewInput *input);
