#pragma once

#include "core/document/project.h"

namespace diorama::galaxy {

/// The source whose table says which class each name has, from the top of a checkout.
inline constexpr std::string_view factorySource = "src/Game/NameObj/NameObjFactory.cpp";

bool isCheckout(FileId folder, const FileReader& files);
/// The project's root if that is a checkout, or else the one above its files. No file if there is none.
FileId checkoutOf(const Project& project, const FileReader& files);

} // namespace diorama::galaxy
