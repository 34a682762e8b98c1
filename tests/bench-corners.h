/* The slowest cases, each beside an ordinary one. */
#pragma once

void bench_corners(void);
