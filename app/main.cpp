#include "app/cli/command_line.h"

int main(int count, char** arguments) {
    return strideview::runCommandLine(count, arguments);
}
