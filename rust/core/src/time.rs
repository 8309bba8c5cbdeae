//! Comparing sums of frame times.

/// Thirty sixtieths add up to less than a half, and 0.55 grows when it is stored in 32 bits.
pub(crate) const SLACK: f64 = 1e-6;

/// Whether a clock has come to `mark`, give or take rounding.
pub(crate) fn reached(clock: f64, mark: f64) -> bool {
    clock + SLACK >= mark
}

/// The time that a frame lasts: none if it is negative or not finite.
pub(crate) fn usable(delta: f64) -> f64 {
    if delta.is_finite() { delta.max(0.0) } else { 0.0 }
}

/// Takes `delta` from each timer's seconds, and drops those that have run out.
pub(crate) fn count_down<T>(timers: &mut Vec<(T, f64)>, delta: f64) {
    timers.retain_mut(|(_, left)| {
        *left -= delta;
        !reached(0.0, *left)
    });
}
