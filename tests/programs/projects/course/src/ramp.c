#include <stdlib.h>

void fillRamp(float* values, int count) {
    int* new = malloc(count * sizeof(int));
    for (int i = 0; i < count; ++i) {
        new[i] = i;
        values[i] = new[i];
    }
    free(new);
}
