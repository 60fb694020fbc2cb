#include "agent/network/kernel.h"

static const Kernel *const KERNELS[] = {
#if defined(__x86_64__)
    &KERNEL_AVX2, &KERNEL_SSE2,
#elif defined(__aarch64__)
    &KERNEL_NEON,
#elif defined(__wasm_simd128__)
    &KERNEL_SIMD128,
#endif
    &KERNEL_PORTABLE, NULL};

const Kernel *kernel_available(int index) {
    const Kernel *const *kernel = KERNELS;
    while (*kernel != NULL && (!(*kernel)->supported() || index-- > 0)) {
        kernel++;
    }
    return *kernel;
}
