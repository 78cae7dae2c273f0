#pragma once
#define HOPPERS_ARE_QUICK
