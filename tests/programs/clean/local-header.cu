// The kernel and its helpers are in a header beside the program.
#include "local-header.h"
#include <cstdio>

int main() {
    DeviceVector<int> v(20);
    countUp<<<blocksFor(20, 8), 8>>>(v.data(), 20, 100);
    printf("%d %d\n", v.at(0), v.at(19));
    return 0;
}
