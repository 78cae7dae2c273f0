#pragma once

#error "the preview cannot run the Super FX coprocessor; leave this file out of the level's scripts"
