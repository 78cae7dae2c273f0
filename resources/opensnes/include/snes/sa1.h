#pragma once

#error "the preview cannot run the SA-1 coprocessor; leave this file out of the level's scripts"
