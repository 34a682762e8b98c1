#include "core/error.h"

G_DEFINE_QUARK(bl - error - quark, bl_error)
