// Calls that return nothing, and change only what the preview neither shows nor plays.
#include "plugins/opensnes/video/calls.h"

namespace diorama::opensnes::video {

namespace {

constexpr std::string_view silentCalls =
    "setMode setMainScreen setSubScreen bgSetGfxPtr bgSetMapPtr dmaTransfer "

    "textLoadFont textLoadFont4bpp textSetPos textPutChar textPrint textPrintAt textPrintU16 textPrintHex "
    "textClear textClearRect textFlush "

    "mode7Init mode7SetSettings mode7SetCenter mode7SetPivot mode7SetScroll mode7SetAngle mode7SetScale "
    "mode7SetMatrix mode7Rotate mode7Transform "

    "hdmaSetup hdmaSetupBank hdmaSetTable hdmaEnable hdmaDisable hdmaDisableAll hdmaGradient hdmaParallax "
    "hdmaWindowShape hdmaBrightnessGradient hdmaBrightnessGradientStop hdmaColorGradient "
    "hdmaColorGradientStop hdmaIrisWipe hdmaIrisWipeStop hdmaWaveInit hdmaWaveH hdmaWaterRipple "
    "hdmaWaveSetSpeed hdmaWaveUpdate hdmaWaveStop "

    "windowInit windowEnable windowDisable windowDisableAll windowSetPos windowCentered windowSplit "
    "windowSetInvert windowSetLogic windowSetMainMask windowSetSubMask "

    "colorMathInit colorMathEnable colorMathDisable colorMathSetCondition colorMathSetSource colorMathSetOp "
    "colorMathSetHalf colorMathSetBrightness colorMathSetChannel colorMathSetFixedColor colorMathShadow "
    "colorMathTint colorMathTransparency50 "

    "profileInit profileColorStart profileColorEnd profileScanlineStart "

    "mouseSetSensitivity scopeCalibrate scopeSetHoldDelay scopeSetRepeatDelay "

    "snesmodSetSoundbank snesmodSetSoundTable snesmodAllocateSoundRegion snesmodProcess snesmodFlush "
    "audioUpdate audioUnloadSample audioSetADSR audioSetGain audioSetVoicePitch audioSetVoiceVolume "
    "audioEnableEcho audioDisableEcho audioSetEcho audioSetEchoFilter "

    // PVSnesLib's. The vertical blank has already done the work of oamVramQueueUpdate.
    "bgInitMapSet bgSetEnable bgSetDisable bgSetEnableSub bgSetDisableSub oamVramQueueUpdate "
    "consoleInitText consoleSetTextGfxPtr consoleSetTextMapPtr consoleSetTextOffset consoleSetTextPal "
    "consoleDrawText consoleUpdate spcBoot spcSetBank spcAllocateSoundRegion spcProcess spcFlush "
    "spcLoadEffect spcSetSoundEntry spcSetSoundDataEntry spcSetSoundTableEntry ";

} // namespace

void addSilentCalls(c::Natives& natives) {
    for (auto rest = silentCalls; !rest.empty(); rest.remove_prefix(rest.find(' ') + 1))
        natives.emplace(rest.substr(0, rest.find(' ')), [](c::Call&) {});
}

} // namespace diorama::opensnes::video
