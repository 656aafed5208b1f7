#pragma once

void scaleOnDevice(float* values, int count, float factor);
void addOnDevice(float* values, int count, float term);

extern "C" void fillRamp(float* values, int count);
