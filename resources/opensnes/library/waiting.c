// The SDK's functions that wait for frames, which only C can do, and the variables that they use.
// No header is included, because every edit of a script compiles this file again.
typedef unsigned char u8;

void WaitForVBlank(void);
void textInit(unsigned short mapVram, unsigned short firstTile, u8 palette);
void __consoleInit(void);
u8 __oamIsDraining(void);

static void waitFrames(u8 count) {
    while (count--)
        WaitForVBlank();
}

void oamDynamicDrainQueue(void) {
    while (__oamIsDraining())
        WaitForVBlank();
}

u8 current_brightness = 15;
u8 force_blanked = 1;

void consoleInit(void) {
    current_brightness = 15;
    __consoleInit();
}

void consoleInitEx(unsigned short options) {
    consoleInit();
}

void textModeInit(void) {
    consoleInit();
    textInit(0x3800, 0, 0);
}

void setScreenOn(void) {
    force_blanked = 0;
}

void setScreenOff(void) {
    force_blanked = 1;
}

u8 getBrightness(void) {
    return current_brightness;
}

void setBrightness(u8 level) {
    current_brightness = level % 16;
}

static void fade(u8 firstLevel, u8 framesPerLevel) {
    for (u8 step = 0; step < 16; step++) {
        current_brightness = firstLevel ^ step;
        waitFrames(framesPerLevel);
    }
}

void fadeIn(u8 framesPerLevel) {
    fade(0, framesPerLevel);
}

void fadeOut(u8 framesPerLevel) {
    fade(15, framesPerLevel);
}

u8 mosaic_size, mosaic_bg_mask;

void mosaicInit(void) {
    mosaic_size = mosaic_bg_mask = 0;
}

void mosaicEnable(u8 layers) {
    mosaic_bg_mask = layers % 16;
}

void mosaicDisable(void) {
    mosaicEnable(0);
}

u8 mosaicGetSize(void) {
    return mosaic_size;
}

void mosaicSetSize(u8 size) {
    mosaic_size = size < 15 ? size : 15;
}

void mosaicFadeIn(u8 framesPerSize) {
    for (; mosaic_size > 0; waitFrames(framesPerSize))
        mosaic_size--;
}

void mosaicFadeOut(u8 framesPerSize) {
    for (; mosaic_size < 15; waitFrames(framesPerSize))
        mosaic_size++;
}

typedef struct {
    void (*init)(void);
    void (*update)(void);
} Scene;

void gameLoopRun(const Scene* game) {
    if (game->init)
        game->init();
    for (;; game->update())
        WaitForVBlank();
}

static struct {
    const Scene* scene;
    u8 isNew;
} scenes[8];
static u8 sceneCount;

// A full stack refuses a scene, and the first cannot be popped.
void scenePush(const Scene* scene) {
    if (sceneCount < sizeof scenes / sizeof *scenes) {
        scenes[sceneCount].scene = scene;
        scenes[sceneCount++].isNew = 1;
    }
}

void scenePop(void) {
    sceneCount -= sceneCount > 1;
}

// Whether the top scene had yet to start.
static u8 startTopScene(void) {
    const Scene* scene = scenes[sceneCount - 1].scene;
    u8 wasNew = scenes[sceneCount - 1].isNew;
    scenes[sceneCount - 1].isNew = 0;
    if (wasNew && scene->init)
        scene->init();
    return wasNew;
}

// A pushed scene starts in the next frame, and so does any that its init pushes.
void sceneRun(const Scene* first) {
    sceneCount = 0;
    scenePush(first);
    startTopScene();
    for (;; scenes[sceneCount - 1].scene->update()) {
        WaitForVBlank();
        while (startTopScene()) {
        }
    }
}
