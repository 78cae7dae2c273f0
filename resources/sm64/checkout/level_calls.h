// Play starts at a level script's first call and never makes it. Naming the function would link the whole game.
#undef CALL
#undef CALL_LOOP
#define CALL(argument, function) 0x11080000u, 0u
#define CALL_LOOP(argument, function) 0x12080000u, 0u
