// <math.h>, by way of the host's.
#include "core/c/library/natives.h"

#include <cmath>

namespace diorama::c::library {
namespace {

/// The host's function reports its errors as the guest's should.
template <class T, class... Args>
T reportingErrors(Call& call, T (*function)(Args...), Args... arguments) {
    errno = 0;
    const T result = function(arguments...);
    if (errno != 0) [[unlikely]]
        setErrno(call, errno == EDOM ? ErrorNumber::Domain : ErrorNumber::Range);
    return result;
}

/// As on x86: what does not fit becomes the lowest integer.
template <class Integer>
Integer toInteger(double whole) {
    constexpr auto lowest = std::numeric_limits<Integer>::min();
    return std::abs(whole) < -static_cast<double>(lowest) ? static_cast<Integer>(whole) : lowest;
}

/// Adds the functions of one type, whose names end in `suffix`.
template <class T>
class Family {
public:
    Family(Natives& natives, const char* suffix) : natives_(natives), suffix_(suffix) {}

    void addAll() {
        addUnary();
        addBinary();
        addOthers();
    }

private:
    Native& slot(const char* name) { return natives_[name + suffix_]; }

    void addUnary() {
        const std::initializer_list<std::pair<const char*, T (*)(T)>> functions{
            {"sin", std::sin},       {"cos", std::cos},
            {"tan", std::tan},       {"asin", std::asin},
            {"acos", std::acos},     {"atan", std::atan},
            {"sinh", std::sinh},     {"cosh", std::cosh},
            {"tanh", std::tanh},     {"asinh", std::asinh},
            {"acosh", std::acosh},   {"atanh", std::atanh},
            {"exp", std::exp},       {"exp2", std::exp2},
            {"expm1", std::expm1},   {"log", std::log},
            {"log2", std::log2},     {"log10", std::log10},
            {"log1p", std::log1p},   {"logb", std::logb},
            {"sqrt", std::sqrt},     {"cbrt", std::cbrt},
            {"erf", std::erf},       {"erfc", std::erfc},
            {"fabs", std::fabs},     {"floor", std::floor},
            {"ceil", std::ceil},     {"trunc", std::trunc},
            {"round", std::round},   {"rint", std::rint},
            {"tgamma", std::tgamma}, {"nearbyint", std::nearbyint}};
        for (const auto& row : functions)
            slot(row.first) =
                bind([function = row.second](Call& call, T x) { return reportingErrors(call, function, x); });
    }

    void addBinary() {
        const std::initializer_list<std::pair<const char*, T (*)(T, T)>> functions{
            {"atan2", std::atan2},        {"pow", std::pow},           {"hypot", std::hypot},
            {"fmod", std::fmod},          {"fdim", std::fdim},         {"fmin", std::fmin},
            {"fmax", std::fmax},          {"copysign", std::copysign}, {"remainder", std::remainder},
            {"nextafter", std::nextafter}};
        for (const auto& row : functions)
            slot(row.first) = bind([function = row.second](Call& call, T x, T y) {
                return reportingErrors(call, function, x, y);
            });
    }

    void addOthers() {
        slot("fma") = bind([](Call&, T x, T y, T z) { return std::fma(x, y, z); });
        slot("ldexp") = slot("scalbn") =
            bind([](Call&, T x, std::int32_t power) { return std::ldexp(x, power); });
        slot("frexp") = bind(splitExponent);
        slot("modf") = bind(splitWhole);
        slot("nan") = bind([](Call&) { return std::numeric_limits<T>::quiet_NaN(); });
        slot("lround") = bind([](Call&, T x) { return toInteger<std::int32_t>(std::round(x)); });
        slot("llround") = bind([](Call&, T x) { return toInteger<std::int64_t>(std::round(x)); });
        slot("lrint") = bind([](Call&, T x) { return toInteger<std::int32_t>(std::rint(x)); });
        slot("llrint") = bind([](Call&, T x) { return toInteger<std::int64_t>(std::rint(x)); });
    }

    static T splitExponent(Call& call, T x, Address exponent) {
        int power = 0;
        const T fraction = std::frexp(x, &power);
        writeInteger(call, exponent, static_cast<std::uint64_t>(power), call.model().intBytes);
        return fraction;
    }

    static T splitWhole(Call& call, T x, GuestPtr<T> whole) {
        T integer = 0;
        const T fraction = std::modf(x, &integer);
        call.memory().write(whole, integer);
        return fraction;
    }

    Natives& natives_;
    std::string suffix_;
};

/// The guest's FP_ constants.
enum class Category : std::uint8_t { NotANumber, Infinite, Zero, Subnormal, Normal };

Category classify(Call&, double x, bool isFloat) {
    switch (isFloat ? std::fpclassify(static_cast<float>(x)) : std::fpclassify(x)) {
    case FP_NAN: return Category::NotANumber;
    case FP_INFINITE: return Category::Infinite;
    case FP_ZERO: return Category::Zero;
    case FP_SUBNORMAL: return Category::Subnormal;
    default: return Category::Normal;
    }
}

std::int32_t order(Call&, double left, double right) {
    if (std::isunordered(left, right))
        return 2;
    return left < right ? -1 : left > right ? 1 : 0;
}

} // namespace

void addMathNatives(Natives& natives) {
    Family<float>(natives, "f").addAll();
    Family<double>(natives, "").addAll();
    Family<double>(natives, "l").addAll();
    natives["__diorama_classify"] = bind(classify);
    natives["__diorama_order"] = bind(order);
    natives["__builtin_isnan"] = bind([](Call&, double x) { return std::isnan(x); });
    natives["__builtin_isinf"] = bind([](Call&, double x) { return !std::isinf(x) ? 0 : x < 0 ? -1 : 1; });
    natives["__builtin_isfinite"] = bind([](Call&, double x) { return std::isfinite(x); });
    natives["__builtin_signbit"] = bind([](Call&, double x) { return std::signbit(x); });
}

} // namespace diorama::c::library
