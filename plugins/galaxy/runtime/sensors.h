#pragma once

#include "plugins/galaxy/runtime/world.h"

namespace diorama::galaxy {

/// Puts it in its group's list, or takes it out, as its flags say.
void relistSensor(Host& host, GuestPtr<guest::Sensor> address);
void findContacts(Host& host);

/// In the order in which they were added.
std::vector<GuestPtr<guest::Sensor>> sensorsOf(const c::MemoryView& memory, const guest::Actor& actor);
SensorGroup groupOf(std::uint32_t sensorType);

std::vector<Budget> sensorBudgets(const World& world);

} // namespace diorama::galaxy
