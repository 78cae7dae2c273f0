// <string.h> and <strings.h>
#include "core/base/characters.h"
#include "core/base/system/memory.h"
#include "core/c/library/natives.h"

#include <algorithm>
#include <bitset>
#include <cstring>

namespace diorama::c::library {
namespace {

constexpr Size unlimited = UINT32_MAX;
constexpr auto nowhere = std::string_view::npos;

std::string_view read(Call& call, Address text, Size limit = unlimited) {
    const auto characters = call.memory().readString(text, limit);
    call.chargeForBytes(characters.size());
    return characters;
}

Size lengthOf(Call& call, Address text, Size limit) {
    return static_cast<Size>(read(call, text, limit).size());
}

Address pointerTo(Address text, std::size_t position) {
    return position == nowhere ? 0 : text + static_cast<Size>(position);
}

Address copyBytes(Call& call, Address to, Address from, Size size) {
    call.memory().copy(to, from, size);
    call.chargeForBytes(size);
    return to;
}

Address fillBytes(Call& call, Address to, std::uint8_t byte, Size size) {
    call.memory().fill(to, size, byte);
    call.chargeForBytes(size);
    return to;
}

/// The difference of the first bytes that differ; a string ends in a zero.
template <bool ignoreCase>
std::int32_t difference(std::string_view left, std::string_view right) {
    const auto at = [](std::string_view text, std::size_t position) {
        const int byte = position < text.size() ? static_cast<std::uint8_t>(text[position]) : 0;
        return ignoreCase ? lowered(byte) : byte;
    };
    auto position = static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
    while (position < left.size() && at(left, position) == at(right, position))
        ++position;
    return at(left, position) - at(right, position);
}

std::int32_t compareBytes(Call& call, Address left, Address right, Size size) {
    call.chargeForBytes(size);
    return difference<false>(call.memory().readBytes(left, size), call.memory().readBytes(right, size));
}

template <bool ignoreCase>
std::int32_t compareAtMost(Call& call, Address left, Address right, Size limit) {
    return difference<ignoreCase>(read(call, left, limit), read(call, right, limit));
}

template <bool ignoreCase>
std::int32_t compareStrings(Call& call, Address left, Address right) {
    return compareAtMost<ignoreCase>(call, left, right, unlimited);
}

/// Reads no further than the byte that it finds, so `size` may be more than there is.
Address findByte(Call& call, Address bytes, char byte, Size size) {
    Size position = 0;
    while (position < size && call.memory().read<char>(bytes + position) != byte)
        ++position;
    call.chargeForBytes(position);
    return position < size ? bytes + position : 0;
}

/// Returns the address of the terminator.
Address copyAtMost(Call& call, Address to, Address from, Size limit) {
    const auto text = read(call, from, limit);
    writeString(call, to, text);
    return pointerTo(to, text.size());
}

Address copyString(Call& call, Address to, Address from) {
    copyAtMost(call, to, from, unlimited);
    return to;
}

Address copyPadded(Call& call, Address to, Address from, Size size) {
    const auto length = lengthOf(call, from, size);
    fillBytes(call, to + length, 0, size - length);
    return copyBytes(call, to, from, length);
}

Address appendAtMost(Call& call, Address to, Address from, Size limit) {
    copyAtMost(call, to + lengthOf(call, to, unlimited), from, limit);
    return to;
}

Address duplicateAtMost(Call& call, Address text, Size limit) {
    const auto copy = allocate(call, lengthOf(call, text, limit) + 1);
    if (copy != 0)
        copyAtMost(call, copy, text, limit);
    return copy;
}

template <bool last>
Address findCharacter(Call& call, Address text, char character) {
    const auto characters = read(call, text);
    if (character == '\0')
        return pointerTo(text, characters.size());
    return pointerTo(text, last ? characters.rfind(character) : characters.find(character));
}

/// The length of the start of `text` whose characters are all in `set`, or all outside it.
template <bool inside>
Size spanOf(Call& call, Address text, Address set) {
    const auto characters = read(call, text);
    std::bitset<256> members;
    for (const char member : read(call, set))
        members.set(static_cast<std::uint8_t>(member));
    const auto end = std::ranges::find_if(
        characters, [&](char each) { return members[static_cast<std::uint8_t>(each)] != inside; });
    return static_cast<Size>(end - characters.begin());
}

Address findPart(Call& call, Address text, Address part) {
    const auto whole = read(call, text);
    const auto found = findBytes(whole, read(call, part));
    return found == std::string_view::npos ? 0 : pointerTo(text, found);
}

Address findAnyOf(Call& call, Address text, Address set) {
    const auto end = text + spanOf<false>(call, text, set);
    return call.memory().peek<char>(end) != '\0' ? end : 0;
}

Address takeToken(Call& call, Address text, Address separators, Address& rest) {
    const auto from = text != 0 ? text : rest;
    const auto start = from + spanOf<true>(call, from, separators);
    rest = start + spanOf<false>(call, start, separators);
    if (rest == start)
        return 0;
    if (call.memory().peek<char>(rest) != '\0')
        call.memory().write(rest++, '\0');
    return start;
}

Address takeTokenReentrantly(Call& call, Address text, Address separators, GuestPtr<Address> saved) {
    auto rest = call.memory().read(saved);
    const auto token = takeToken(call, text, separators, rest);
    call.memory().write(saved, rest);
    return token;
}

Size wideLengthOf(Call& call, GuestPtr<std::uint32_t> text) {
    Size length = 0;
    while (call.memory().read(text + length) != 0)
        ++length;
    call.chargeForBytes(length);
    return length;
}

void addBlockNatives(Natives& natives) {
    natives["memcpy"] = natives["memmove"] = bind(copyBytes);
    natives["memset"] = bind(fillBytes);
    natives["memcmp"] = natives["bcmp"] = bind(compareBytes);
    natives["memchr"] = bind(findByte);
    natives["bcopy"] =
        bind([](Call& call, Address from, Address to, Size size) { copyBytes(call, to, from, size); });
    natives["bzero"] = bind([](Call& call, Address to, Size size) { fillBytes(call, to, 0, size); });
}

void addCopyingNatives(Natives& natives) {
    natives["strcpy"] = bind(copyString);
    natives["stpcpy"] =
        bind([](Call& call, Address to, Address from) { return copyAtMost(call, to, from, unlimited); });
    natives["strncpy"] = bind(copyPadded);
    natives["strcat"] =
        bind([](Call& call, Address to, Address from) { return appendAtMost(call, to, from, unlimited); });
    natives["strncat"] = bind(appendAtMost);
    natives["strdup"] = bind([](Call& call, Address text) { return duplicateAtMost(call, text, unlimited); });
    natives["strndup"] = bind(duplicateAtMost);
}

void addSearchingNatives(Natives& natives) {
    natives["strchr"] = bind(findCharacter<false>);
    natives["strrchr"] = bind(findCharacter<true>);
    natives["strspn"] = bind(spanOf<true>);
    natives["strcspn"] = bind(spanOf<false>);
    natives["strstr"] = bind(findPart);
    natives["strpbrk"] = bind(findAnyOf);
    natives["strtok"] = bind([](Call& call, Address text, Address separators) {
        return takeToken(call, text, separators, stateOf(call.machine()).nextToken);
    });
    natives["strtok_r"] = bind(takeTokenReentrantly);
}

} // namespace

void addStringNatives(Natives& natives) {
    addBlockNatives(natives);
    addCopyingNatives(natives);
    addSearchingNatives(natives);
    natives["strlen"] = bind([](Call& call, Address text) { return lengthOf(call, text, unlimited); });
    natives["strnlen"] = bind(lengthOf);
    natives["wcslen"] = bind(wideLengthOf);
    natives["strcmp"] = natives["strcoll"] = bind(compareStrings<false>);
    natives["strncmp"] = bind(compareAtMost<false>);
    natives["strcasecmp"] = bind(compareStrings<true>);
    natives["strncasecmp"] = bind(compareAtMost<true>);
}

} // namespace diorama::c::library
