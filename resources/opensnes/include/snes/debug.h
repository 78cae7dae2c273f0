// Messages and breakpoints for an emulator. The preview lists them as events.
#pragma once

#include <snes/types.h>

void consoleNocashMessage(const char* text);
void consoleMesenBreakpoint(void);

#define SNES_NOCASH(text) consoleNocashMessage(text)
#define SNES_BREAK() consoleMesenBreakpoint()

#ifndef NDEBUG
#define SNES_ASSERT(condition) ((condition) ? (void)0 : SNES_BREAK())
#else
#define SNES_ASSERT(condition) ((void)0)
#endif
