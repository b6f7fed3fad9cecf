#include <unistd.h>

#include <iostream>

#include "cli/run.h"

int main(int argc, char** argv) {
  return heavyspot::run_command_line({argv + 1, argv + argc}, std::cout, std::cerr,
                                     isatty(STDERR_FILENO) != 0);
}
