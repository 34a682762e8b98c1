#pragma once

#include "study/posterior.h"
#include "views/view.h"

extern const BlDial bl_dial_crowd_mu;

/* The posterior that the view of the crowd shows. */
BlPosterior bl_crowd_posterior(const BlViewInput *input);
