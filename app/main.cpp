#include "app/cli/command_line.h"
#include "app/window/application.h"

int main(int count, char** arguments) {
    return strideview::runCommandLine(count, arguments, strideview::runWindow);
}
