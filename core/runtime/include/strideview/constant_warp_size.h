// This is included in a program that compiles only if warpSize is a constant expression.
#pragma once
#pragma clang system_header

const __device__ int warpSize = 32;
