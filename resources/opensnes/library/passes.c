// The loops that run callbacks. They are C so that a callback may wait for a frame, as on the console.
// The host picks each callback and leaves its arguments here.
extern unsigned __objArguments[5];

typedef void Init(unsigned, unsigned, unsigned, unsigned, unsigned);
typedef void Callback(unsigned);

Init* __objFirstInit(const unsigned char* table);
Init* __objNextInit(void);
Callback* __objFirstUpdate(void);
Callback* __objNextUpdate(void);
Callback* __objFirstRefresh(void);
Callback* __objNextRefresh(void);

void objLoadObjects(const unsigned char* table) {
    for (Init* init = __objFirstInit(table); init; init = __objNextInit())
        init(__objArguments[0], __objArguments[1], __objArguments[2], __objArguments[3], __objArguments[4]);
}

void objUpdateAll(void) {
    for (Callback* update = __objFirstUpdate(); update; update = __objNextUpdate())
        update(__objArguments[0]);
}

void objRefreshAll(void) {
    for (Callback* refresh = __objFirstRefresh(); refresh; refresh = __objNextRefresh())
        refresh(__objArguments[0]);
}
