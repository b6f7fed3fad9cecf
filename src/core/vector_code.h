#pragma once

/// Compiles a hot function for AVX2 with FMA and for any x86-64; the loader picks one.
#if defined(__x86_64__) && !defined(__clang__)
#define HEAVYSPOT_VECTOR_CLONES [[gnu::target_clones("arch=x86-64-v3", "default")]]
#else
#define HEAVYSPOT_VECTOR_CLONES
#endif
