/* The test puts copies of the preview's own headers in `ours`, for the layouts. */
#pragma once
#include "config.h"
#include "ours/types.h"
#include "ours/structs.h"
