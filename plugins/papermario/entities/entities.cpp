#include "plugins/papermario/entities/entities.h"

namespace diorama::papermario {

void addEntityCalls(Registry&) {}
void startEntities(Host&) {}
void updateEntities(Host&) {}

std::vector<LiveEntity> liveEntities(const View&) {
    return {};
}

LiveObject describeEntity(const View&, const LiveEntity& entity) {
    return {.id = entity.id};
}

std::optional<Hit> castAtEntities(Host&, const Ray&) {
    return std::nullopt;
}

} // namespace diorama::papermario
