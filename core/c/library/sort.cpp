// qsort and bsearch.
#include "core/c/library/natives.h"

#include <algorithm>

namespace diorama::c::library {
namespace {

/// Their order is kept in the host's memory.
constexpr Size mostItems = 16 << 20;

std::int32_t compare(Call& call, Address function, Address left, Address right) {
    return call.invokeAddress(function, {Value::of(left), Value::of(right)}).as<std::int32_t>();
}

/// Stable, as glibc's is. The standard algorithms would need a consistent order, which a guest cannot
/// promise.
void mergeSort(Call& call, Address function, std::span<Address> items, std::span<Address> scratch) {
    if (items.size() < 2)
        return;
    const auto middle = items.size() / 2;
    mergeSort(call, function, items.first(middle), scratch);
    mergeSort(call, function, items.subspan(middle), scratch);
    std::ranges::copy(items.first(middle), scratch.begin());
    for (std::size_t left = 0, right = middle, out = 0; left < middle; ++out) {
        const bool leftFirst =
            right == items.size() || compare(call, function, scratch[left], items[right]) <= 0;
        items[out] = leftFirst ? scratch[left++] : items[right++];
    }
}

/// Moves the item at `sources[n]` to place n, one cycle of the permutation at a time.
void rearrange(Memory& memory, Address first, Size size, std::span<Address> sources) {
    for (Size start = 0; start < sources.size(); ++start) {
        for (auto place = start;;) {
            const auto target = first + place * size;
            const auto source = std::exchange(sources[place], target);
            place = (source - first) / size;
            if (place == start)
                break;
            memory.exchange(target, source, size);
        }
    }
}

void sort(Call& call, Address first, Size count, Size size, Address function) {
    if (count < 2 || size == 0)
        return;
    if (!call.memory().canWrite(first, std::uint64_t{count} * size))
        throw Fault(describeBadAccess(call.machine().program(), first, Access::Write));
    if (count > mostItems)
        call.fail("qsort cannot sort more than {} items", mostItems);
    std::vector<Address> items(count);
    for (Size place = 0; place < count; ++place)
        items[place] = first + place * size;
    std::vector<Address> scratch(count / 2);
    mergeSort(call, function, items, scratch);
    call.chargeForBytes(std::size_t{count} * size);
    rearrange(call.memory(), first, size, items);
}

Address search(Call& call, Address key, Address first, Size count, Size size, Address function) {
    for (Size low = 0, high = count; low < high;) {
        const auto middle = low + (high - low) / 2;
        const auto order = compare(call, function, key, first + middle * size);
        if (order == 0)
            return first + middle * size;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return 0;
}

} // namespace

void addSortNatives(Natives& natives) {
    natives["qsort"] = bind(sort);
    natives["bsearch"] = bind(search);
}

} // namespace diorama::c::library
