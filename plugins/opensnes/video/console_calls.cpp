// What a game can read back from the console: an NTSC one with a single pad and a blank saved game.
#include "core/base/words.h"
#include "plugins/opensnes/video/calls.h"

#include <algorithm>
#include <numeric>

namespace diorama::opensnes::video {

namespace {

using c::Address;
using c::Call;

// On the console it also seeds `rand` from the beam's position. Here the run's seed stays.
void consoleInit(Call& call) {
    videoOf(call).cgram = {};
}

void textInit(Call& call, Word mapVram, Word firstTile, Byte palette) {
    call.memory().edit(ram).text = {mapVram, firstTile, static_cast<Byte>(palette & 7), 0, 32};
}

Byte readPort(Call& call, Word address) {
    constexpr Word status = 0x4212, firstPad = 0x4218, lastPad = 0x421F;
    if (address >= firstPad && address <= lastPad)
        return static_cast<Byte>(address < firstPad + 2 ? worldOf(call).pad >> (address % 2 * 8) : 0);
    // No blank is in progress, and the pads have been read.
    if (address == status)
        return 0;
    call.fail("the preview cannot know the value of hardware register ${:04X}", address);
}

Word& scroll(Call& call, std::array<Word, 4>& layers, Byte layer) {
    if (layer >= layers.size())
        call.fail("there is no background {}; they are numbered 0 to {}", layer, layers.size() - 1);
    return layers[layer];
}
Word& scrollX(Call& call) {
    return scroll(call, videoOf(call).scrollX, call.arg<Byte>(0));
}
Word& scrollY(Call& call) {
    return scroll(call, videoOf(call).scrollY, call.arg<Byte>(0));
}

Byte* savedBytes(Call& call, Word size, Word offset) {
    auto& sram = videoOf(call).sram;
    if (std::size_t{offset} + size > sram.size())
        call.fail("{} at offset {} {} not fit in a saved game, which has at most {}", counted(size, "byte"),
                  offset, size == 1 ? "does" : "do", sram.size());
    call.chargeForBytes(size);
    return sram.data() + offset;
}

void save(Call& call, Word offset) {
    const auto size = call.arg<Word>(1);
    std::ranges::copy(call.memory().readBytes(call.arg<Address>(0), size), savedBytes(call, size, offset));
}

void load(Call& call, Word offset) {
    const auto size = call.arg<Word>(1);
    call.memory().writeBytes(call.arg<Address>(0),
                             {reinterpret_cast<const char*>(savedBytes(call, size, offset)), size});
}

Byte sramChecksum(Call& call, Address data, Word size) {
    call.chargeForBytes(size);
    const auto bytes = call.memory().readBytes(data, size);
    return static_cast<Byte>(std::reduce(bytes.begin(), bytes.end(), 0, std::bit_xor{}));
}

} // namespace

void addConsoleCalls(c::Natives& natives) {
    natives["__consoleInit"] = consoleInit;
    natives["snesReadPort"] = c::bind(readPort);
    natives["textInit"] = c::bind(textInit);

    natives["getFrameCount"] = natives["profileGetFrameCount"] = [](Call& call) {
        call.setResult(call.memory().view(ram).frameCount);
    };
    natives["resetFrameCount"] = [](Call& call) { call.memory().edit(ram).frameCount = 0; };

    // The SDK takes a pad with no button held for an absent one.
    natives["padIsConnected"] = [](Call& call) {
        call.setResult<Byte>(call.arg<Byte>(0) == 0 && worldOf(call).pad != 0 ? 0xFF : 0);
    };
    for (const auto* name :
         {"isPAL", "getRegion", "profileGetLagFrames", "mouseInit", "mouseIsConnected", "mouseGetX",
          "mouseGetY", "mouseButtonsHeld", "mouseButtonsPressed", "scopeInit", "scopeIsConnected",
          "scopeButtonsDown", "scopeButtonsHeld", "scopeButtonsPressed"})
        natives[name] = [](Call& call) { call.setResult(0); };

    natives["bgInit"] = [](Call& call) { scrollX(call) = scrollY(call) = 0; };
    natives["bgSetScroll"] = [](Call& call) {
        scrollX(call) = call.arg<Word>(1);
        scrollY(call) = call.arg<Word>(2);
    };
    natives["bgSetScrollX"] = [](Call& call) { scrollX(call) = call.arg<Word>(1); };
    natives["bgSetScrollY"] = [](Call& call) { scrollY(call) = call.arg<Word>(1); };
    natives["bgGetScrollX"] = [](Call& call) { call.setResult(scrollX(call)); };
    natives["bgGetScrollY"] = [](Call& call) { call.setResult(scrollY(call)); };

    natives["sramSave"] = [](Call& call) { save(call, 0); };
    natives["sramLoad"] = [](Call& call) { load(call, 0); };
    natives["sramSaveOffset"] = [](Call& call) { save(call, call.arg<Word>(2)); };
    natives["sramLoadOffset"] = [](Call& call) { load(call, call.arg<Word>(2)); };
    natives["sramChecksum"] = c::bind(sramChecksum);
    natives["sramClear"] = [](Call& call) {
        const auto size = call.arg<Word>(0);
        std::fill_n(savedBytes(call, size, 0), size, 0);
    };
}

} // namespace diorama::opensnes::video
