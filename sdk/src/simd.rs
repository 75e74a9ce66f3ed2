//! Running a loop on the processor's vector instructions.

/// Runs `work` compiled for AVX2 if the processor has it, or for Wasm's SIMD. NEON and SSE2 need no choice.
///
/// Only code that is inlined gains, so mark the closure and all that it calls `#[inline(always)]`. It is the
/// same code on every path, and so gives the same bits.
#[inline]
#[allow(unsafe_code, reason = "calling code that not every processor can run is unsafe")]
pub fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has AVX2.
        return unsafe { with_avx2(work) };
    }
    with_baseline(work)
}

#[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
fn with_baseline<T>(work: impl FnOnce() -> T) -> T {
    work()
}
