//! Spreads sudden work, such as everyone hearing the alarm at once, over a few steps.

use base::Tick;
use mind::LONGEST_WAIT_TICKS;

/// How many of those with these deadlines are to think now, the most pressed first, in a cast of this size.
pub(super) fn quota(deadlines: impl Iterator<Item = Tick>, now: Tick, cast: usize) -> usize {
    const LEAST: usize = 16;
    const CAST_PER_THINKER: usize = 64;
    let mut by_ticks_left = [0_usize; LONGEST_WAIT_TICKS as usize + 1];
    deadlines.for_each(|own| by_ticks_left[own.0.saturating_sub(now.0).min(LONGEST_WAIT_TICKS) as usize] += 1);
    // The evenest rate at which nobody is late.
    let due_by = by_ticks_left.into_iter().scan(0, |total, count| {
        *total += count;
        Some(*total)
    });
    (1..).zip(due_by).map(|(ticks, count)| count.div_ceil(ticks)).fold(LEAST.max(cast / CAST_PER_THINKER), usize::max)
}
