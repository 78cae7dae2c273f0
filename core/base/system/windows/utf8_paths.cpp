// GCC 12's `fs::path` gives its text as UTF-8, but reads it a byte to a letter. So cmake/system.cmake has the
// linker call this in place of `std::codecvt<wchar_t, char>::do_in`, by which it reads.
#include "core/base/system/windows/win32.h"

#include <algorithm>
#include <locale>

namespace diorama::win32 {

std::codecvt_base::result
readPath(const void*, std::mbstate_t&, const char* from, const char* fromEnd, const char*& unread,
         wchar_t* to, wchar_t* toEnd,
         wchar_t*& unwritten) asm("__wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_");

std::codecvt_base::result readPath(const void*, std::mbstate_t&, const char* from, const char* fromEnd,
                                   const char*& unread, wchar_t* to, wchar_t* toEnd, wchar_t*& unwritten) {
    const auto units = wide({from, fromEnd});
    const bool fits = std::ssize(units) <= toEnd - to;
    unread = fits ? fromEnd : from;
    unwritten = fits ? std::ranges::copy(units, to).out : to;
    return fits ? std::codecvt_base::ok : std::codecvt_base::partial;
}

} // namespace diorama::win32
