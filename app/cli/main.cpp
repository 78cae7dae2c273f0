#include "app/cli/cli.h"
#include "app/engines.h"
#include "core/base/system/terminal.h"

#include <iostream>

int main(int argc, char** argv) {
    const diorama::PlainStreams streams;
    return diorama::cli::run({argv + 1, argv + argc}, diorama::builtInEngines(), std::cout, std::cerr);
}
