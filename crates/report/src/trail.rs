//! The line that an actor leaves on a picture.

use base::{Segment, Vec3};

/// Moves the last point on while the trail runs straight, which keeps the picture of a crowd small.
pub fn extend_trail(trail: &mut Vec<Vec3>, at: Vec3) {
    const LONGEST_M: f32 = 1.5;
    const BEND_M: f32 = 0.015;
    match &mut trail[..] {
        [.., before, last]
            if before.distance(at) < LONGEST_M
                && Segment::new(before.truncate(), at.truncate()).distance(last.truncate()) < BEND_M =>
        {
            *last = at
        }
        _ => trail.push(at),
    }
}
