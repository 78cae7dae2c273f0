#include "core/base/system/isolation.h"

#include "core/base/limits.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <clocale>
#include <csignal>
#include <optional>
#include <system_error>

namespace diorama {
namespace {

/// Beyond what the process has already.
constexpr std::size_t mostMemory = 768 * limits::megabyte;
constexpr std::size_t secondsForAnyInput = 5;
constexpr std::size_t secondsPerMegabyte = 2;
/// For a copy that waits, and so uses no processor time.
constexpr int longestSilenceMilliseconds = 30 * 60 * 1000;
constexpr int outOfMemoryStatus = 3;

enum class Kind : std::uint64_t { Question, File, NoFile, Result };

struct Message {
    Kind kind = Kind::Result;
    std::string bytes;
};

class Channel {
public:
    explicit Channel(int socket) : socket_(socket) {}
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;
    ~Channel() { close(socket_); }

    bool write(Kind kind, std::string_view bytes) const {
        const Header header{kind, bytes.size()};
        return writeAll({reinterpret_cast<const char*>(&header), sizeof(header)}) && writeAll(bytes);
    }

    /// Empty if the other end has gone, or talks nonsense.
    std::optional<Message> read() const {
        Header header;
        if (!readAll(reinterpret_cast<char*>(&header), sizeof(header)) || header.size > limits::fileBytes)
            return std::nullopt;
        Message message{header.kind, std::string(header.size, '\0')};
        return readAll(message.bytes.data(), header.size) ? std::optional(std::move(message)) : std::nullopt;
    }

private:
    struct Header {
        Kind kind = Kind::Result;
        std::uint64_t size = 0;
    };

    bool writeAll(std::string_view bytes) const {
        while (!bytes.empty()) {
            const auto sent = send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
            if (sent < 0 && errno != EINTR)
                return false;
            bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(sent, 0)));
        }
        return true;
    }

    bool readAll(char* into, std::size_t count) const {
        for (std::size_t done = 0; done < count;) {
            pollfd waiting{socket_, POLLIN, 0};
            const int ready = poll(&waiting, 1, longestSilenceMilliseconds);
            const auto got = ready > 0 ? recv(socket_, into + done, count - done, 0) : ready;
            if (got == 0 || (got < 0 && errno != EINTR))
                return false;
            done += static_cast<std::size_t>(std::max<ssize_t>(got, 0));
        }
        return true;
    }

    int socket_;
};

/// The system's own hard limit still holds.
void setLimit(int resource, rlim_t value) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(value, limit.rlim_max);
    setrlimit(resource, &limit);
}

/// Empty where the system does not say.
std::optional<std::size_t> addressSpaceInUse() {
    std::array<char, 32> text{};
    const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    const auto length = file < 0 ? 0 : read(file, text.data(), text.size());
    close(file);
    std::size_t pages = 0;
    if (length <= 0 || std::from_chars(text.data(), text.data() + length, pages).ec != std::errc())
        return std::nullopt;
    return pages * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

/// Gives up all that the copy shares with the program: handlers, open files, the locale, a core dump.
void withdraw(int socket) {
    for (int number = 1; number < NSIG; ++number)
        std::signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    if (const auto inUse = addressSpaceInUse())
        setLimit(RLIMIT_AS, *inUse + mostMemory);
    prctl(PR_SET_DUMPABLE, 0);
    if (socket > 0)
        close_range(0, static_cast<unsigned>(socket - 1), 0);
    close_range(static_cast<unsigned>(socket + 1), ~0U, 0);
    // Some of Assimp's numbers go through strtod.
    uselocale(newlocale(LC_ALL_MASK, "C", nullptr));
}

[[noreturn]] void serveAsCopy(int socket, std::size_t inputBytes,
                              const std::function<std::string(const FileSource&)>& work) {
    withdraw(socket);
    const Channel channel(socket);
    const auto allowTime = [&] {
        setLimit(RLIMIT_CPU, secondsForAnyInput + secondsPerMegabyte * inputBytes / limits::megabyte);
    };
    const auto ask = [&](std::string_view path) -> Bytes {
        auto answer = channel.write(Kind::Question, path) ? channel.read() : std::nullopt;
        if (!answer)
            _exit(1);
        inputBytes += answer->bytes.size();
        allowTime();
        return answer->kind == Kind::File ? std::make_shared<const std::string>(std::move(answer->bytes))
                                          : nullptr;
    };
    try {
        allowTime();
        _exit(channel.write(Kind::Result, work(ask)) ? 0 : 1);
    } catch (const std::bad_alloc&) {
        _exit(outOfMemoryStatus);
    } catch (...) {
        _exit(1);
    }
}

/// Ends with its owner, however that ends.
class Copy {
public:
    explicit Copy(pid_t id) : id_(id) {}
    Copy(const Copy&) = delete;
    Copy& operator=(const Copy&) = delete;
    ~Copy() { stop(); }

    /// Its status. One that is dying already keeps its own cause.
    int stop() {
        int status = 0;
        if (id_ > 0) {
            kill(id_, SIGKILL);
            while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
            }
        }
        id_ = 0;
        return status;
    }

private:
    pid_t id_;
};

std::string causeOf(int status) {
    if (WIFEXITED(status) && WEXITSTATUS(status) == outOfMemoryStatus)
        return fmt::format("needs more memory than is free, or than the limit of {} MB",
                           mostMemory / limits::megabyte);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU)
        return fmt::format("takes longer than the limit of {} seconds, and {} more for each MB",
                           secondsForAnyInput, secondsPerMegabyte);
    return std::string(crashedInIsolation);
}

tl::unexpected<std::string> cannotStart(int error) {
    return tl::unexpected("needs a process, which cannot be started: " +
                          std::generic_category().message(error));
}

} // namespace

tl::expected<std::string, std::string>
runIsolated(std::size_t inputBytes, const FileSource& files,
            const std::function<std::string(const FileSource&)>& work) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        return cannotStart(errno);
    const Channel channel(ends[0]);
    const auto id = fork();
    const int error = errno;
    if (id == 0)
        serveAsCopy(ends[1], inputBytes, work);
    close(ends[1]);
    if (id < 0)
        return cannotStart(error);
    Copy copy(id);
    while (auto message = channel.read()) {
        if (message->kind == Kind::Result)
            return std::move(message->bytes);
        const auto bytes = files(message->bytes);
        if (!channel.write(bytes ? Kind::File : Kind::NoFile, bytes ? std::string_view(*bytes) : ""))
            break;
    }
    return tl::unexpected(causeOf(copy.stop()));
}

} // namespace diorama
