#pragma once

/* The names by which the linker's --wrap knows a function and its stand-in. */
#define DECLARE_WRAPPED(function)                                                                  \
    __typeof__(function) real_##function __asm__("__real_" #function);                             \
    __typeof__(function) wrapped_##function __asm__("__wrap_" #function)
