// The output half of <stdio.h>.
#include "core/c/library/format.h"
#include "core/c/library/natives.h"

namespace diorama::c::library {
namespace {

/// The values of `stdout` and `stderr` in <stdio.h>.
constexpr Address outputStream = 1;
constexpr Address errorStream = 2;

GuestInt lengthOf(std::string_view text) {
    return {static_cast<std::int64_t>(text.size())};
}

GuestInt send(Call& call, Address stream, std::string_view text) {
    if (stream != outputStream && stream != errorStream)
        call.fail("only stdout and stderr can be written to");
    if (const auto& sink = stream == outputStream ? call.settings().output : call.settings().errors)
        sink(text);
    call.chargeForBytes(text.size());
    return lengthOf(text);
}

GuestInt printToStream(Call& call, Address stream, Address format, Address arguments) {
    return send(call, stream, formatText(call, format, arguments));
}

GuestInt print(Call& call, Address format, Address arguments) {
    return printToStream(call, outputStream, format, arguments);
}

GuestInt printAtMost(Call& call, Address buffer, Size size, Address format, Address arguments) {
    const auto text = formatText(call, format, arguments);
    if (size != 0)
        writeString(call, buffer, std::string_view(text).substr(0, size - 1));
    return lengthOf(text);
}

GuestInt printToBuffer(Call& call, Address buffer, Address format, Address arguments) {
    return printAtMost(call, buffer, UINT32_MAX, format, arguments);
}

std::uint8_t putCharacter(Call& call, std::uint8_t character, Address stream) {
    send(call, stream, {reinterpret_cast<const char*>(&character), 1});
    return character;
}

std::int32_t putString(Call& call, Address text, Address stream) {
    send(call, stream, call.memory().readString(text));
    return 1;
}

GuestInt putLine(Call& call, Address text) {
    return send(call, outputStream, std::string(call.memory().readString(text)) + '\n');
}

Size putItems(Call& call, Address items, Size size, Size count, Address stream) {
    const auto bytes = static_cast<Size>(std::min<std::uint64_t>(std::uint64_t{size} * count, UINT32_MAX));
    send(call, stream, call.memory().readBytes(items, bytes));
    return size != 0 ? count : 0;
}

} // namespace

void addOutputNatives(Natives& natives) {
    // `...` arrives as a `va_list`, so the two forms are one.
    natives["printf"] = natives["vprintf"] = bind(print);
    natives["fprintf"] = natives["vfprintf"] = bind(printToStream);
    natives["sprintf"] = natives["vsprintf"] = bind(printToBuffer);
    natives["snprintf"] = natives["vsnprintf"] = bind(printAtMost);
    natives["fputc"] = natives["putc"] = bind(putCharacter);
    natives["putchar"] = bind([](Call& call, std::uint8_t c) { return putCharacter(call, c, outputStream); });
    natives["fputs"] = bind(putString);
    natives["puts"] = bind(putLine);
    natives["fwrite"] = bind(putItems);
    // The sinks get each piece of text at once.
    natives["fflush"] = bind([](Call&) { return 0; });
}

} // namespace diorama::c::library
