#include "app/cli/cli.h"
#include "app/engines.h"

#include <iostream>

int main(int argc, char** argv) {
    return diorama::cli::run({argv + 1, argv + argc}, diorama::builtInEngines(), std::cout, std::cerr);
}
