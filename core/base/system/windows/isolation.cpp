// Windows cannot copy a process. So the work has a thread of its own, which a fault ends alone; what it had
// allocated is lost. Nothing limits its time or its memory, and nothing guards the heap from it.
#include "core/base/system/isolation.h"

#include "core/base/system/windows/win32.h"

namespace diorama {
namespace {

struct Job {
    const FileSource& files;
    const std::function<std::string(const FileSource&)>& work;
    tl::expected<std::string, std::string> result = tl::unexpected(std::string(crashedInIsolation));
};

/// Holds the thread's job. `thread_local` may allocate, which a handler of faults must not.
DWORD jobSlot() {
    static const DWORD slot = TlsAlloc();
    return slot;
}

LONG WINAPI endFaultyJob(EXCEPTION_POINTERS* exception) {
    switch (exception->ExceptionRecord->ExceptionCode) {
    case EXCEPTION_ACCESS_VIOLATION:
    case EXCEPTION_ILLEGAL_INSTRUCTION:
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
    case EXCEPTION_INT_OVERFLOW:
    case EXCEPTION_STACK_OVERFLOW:
        if (TlsGetValue(jobSlot()))
            ExitThread(1);
    }
    return EXCEPTION_CONTINUE_SEARCH;
}

DWORD WINAPI runJob(void* pointer) {
    auto& job = *static_cast<Job*>(pointer);
    ULONG stackForHandler = 256 << 10;
    SetThreadStackGuarantee(&stackForHandler);
    TlsSetValue(jobSlot(), &job);
    try {
        job.result = job.work(job.files);
    } catch (const std::bad_alloc&) {
        job.result = tl::unexpected<std::string>("needs more memory than is free");
    } catch (...) {
        return 1;
    }
    return 0;
}

} // namespace

tl::expected<std::string, std::string>
runIsolated(std::size_t, const FileSource& files, const std::function<std::string(const FileSource&)>& work) {
    constexpr std::size_t stackBytes = 8 << 20;
    Job job{files, work};
    auto* handler = AddVectoredExceptionHandler(TRUE, endFaultyJob);
    const win32::Handle thread(
        CreateThread(nullptr, stackBytes, runJob, &job, STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr));
    if (thread)
        WaitForSingleObject(thread.get(), INFINITE);
    else
        job.result = tl::unexpected("needs a thread, which cannot be started: " + win32::describeError());
    RemoveVectoredExceptionHandler(handler);
    return std::move(job.result);
}

} // namespace diorama
