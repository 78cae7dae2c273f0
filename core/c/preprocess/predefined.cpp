#include "core/c/preprocess/predefined.h"

#include <fmt/core.h>

namespace diorama::c::pp {
namespace {

// The date and time are fixed so that the same source always gives the same program.
constexpr std::string_view forEveryModel = R"(__STDC__ 1
__STDC_VERSION__ 199901L
__STDC_HOSTED__ 1
__GNUC__ 4
__GNUC_MINOR__ 9
__GNUC_PATCHLEVEL__ 0
__DIORAMA__ 1
__DATE__ "Jan  1 1970"
__TIME__ "00:00:00"
__CHAR_BIT__ 8
__SIZEOF_SHORT__ 2
__SIZEOF_LONG__ 4
__SIZEOF_LONG_LONG__ 8
__SIZEOF_POINTER__ 4
__SIZEOF_SIZE_T__ 4
__SIZEOF_FLOAT__ 4
__SIZEOF_DOUBLE__ 8
__SCHAR_MAX__ 0x7f
__SHRT_MAX__ 0x7fff
__LONG_MAX__ 0x7fffffffL
__LONG_LONG_MAX__ 0x7fffffffffffffffLL
__FLT_EPSILON__ 0x1p-23F
__FLT_MIN__ 0x1p-126F
__FLT_MAX__ 0x1.fffffep127F
__DBL_EPSILON__ 0x1p-52
__DBL_MIN__ 0x1p-1022
__DBL_MAX__ 0x1.fffffffffffffp1023
__ORDER_LITTLE_ENDIAN__ 1234
__ORDER_BIG_ENDIAN__ 4321
__ORDER_PDP_ENDIAN__ 3412
__BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__
__FLOAT_WORD_ORDER__ __ORDER_LITTLE_ENDIAN__
__has_attribute(name) 0
__has_builtin(name) 0
)";

constexpr std::string_view byModel = R"(__SIZEOF_INT__ {0}
__INT_MAX__ {1:#x}
__SIZEOF_LONG_DOUBLE__ {2}
__SIZE_TYPE__ unsigned {3}
__UINT32_TYPE__ unsigned {3}
__PTRDIFF_TYPE__ {3}
__WCHAR_TYPE__ {3}
__INT32_TYPE__ {3}
)";

} // namespace

std::string predefinedMacros(const DataModel& model) {
    const auto intMax = (std::uint64_t(1) << (model.intBytes * 8 - 1)) - 1;
    auto text = fmt::format(byModel, model.intBytes, intMax, model.longDoubleBytes,
                            model.intBytes == 4 ? "int" : "long");
    if (!model.charIsSigned)
        text += "__CHAR_UNSIGNED__ 1\n";
    return text.append(forEveryModel);
}

} // namespace diorama::c::pp
