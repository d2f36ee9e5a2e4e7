//! Everyone's pose at one moment, as a binary message of 14 bytes an actor. `docs/protocol.md` gives the layout.

pub const HEADER_BYTES: usize = 40;
pub const POSE_BYTES: usize = 14;

/// Bits of [`Pose::state`]. Its lowest two are the status: inside, safe, stranded or incapacitated.
pub mod state {
    pub const SEATED: u8 = 1 << 2;
    /// A wheelchair or a bed.
    pub const PUSHING: u8 = 1 << 3;
    pub const PUSHED: u8 = 1 << 4;
    pub const REMEMBERED: u8 = 1 << 5;
    /// With its hands.
    pub const BUSY: u8 = 1 << 6;
}

/// By their numbers, in the low and the high four bits of [`Pose::mood`].
pub const FACES: [&str; 7] = ["neutral", "smiling", "weary", "sad", "angry", "worried", "frightened"];
pub const POSTURES: [&str; 4] = ["relaxed", "slumped", "rigid", "cowering"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub id: u32,
    pub at: [f32; 3],
    /// Vectors, of any length.
    pub facing: [f32; 2],
    pub gaze: [f32; 2],
    pub state: u8,
    pub mood: u8,
}

/// `epoch` changes whenever time has jumped. A position beyond `bounds` is brought to their edge.
pub fn encode(time_s: f64, epoch: u32, bounds: [[f32; 3]; 2], poses: &[Pose]) -> Vec<u8> {
    let [low, high] = bounds;
    let unit_m = [0, 1, 2].map(|axis| (high[axis] - low[axis]).max(1.0) / f32::from(u16::MAX));
    let mut bytes = Vec::with_capacity(HEADER_BYTES + POSE_BYTES * poses.len());
    bytes.extend(time_s.to_le_bytes());
    bytes.extend(epoch.to_le_bytes());
    bytes.extend((poses.len() as u32).to_le_bytes());
    bytes.extend(low.iter().chain(&unit_m).flat_map(|own| own.to_le_bytes()));
    bytes.resize(HEADER_BYTES + POSE_BYTES * poses.len(), 0);

    let per_m = unit_m.map(f32::recip);
    for (row, pose) in bytes[HEADER_BYTES..].chunks_exact_mut(POSE_BYTES).zip(poses) {
        row[..4].copy_from_slice(&pose.id.to_le_bytes());
        for axis in 0..3 {
            let units = ((pose.at[axis] - low[axis]) * per_m[axis] + 0.5) as u16;
            row[4 + 2 * axis..][..2].copy_from_slice(&units.to_le_bytes());
        }
        row[10..].copy_from_slice(&[turn(pose.facing), turn(pose.gaze), pose.state, pose.mood]);
    }
    bytes
}

/// In 256ths of a turn, anticlockwise from `x`. The arctangent is a parabola's, which is within a fifth of that unit.
fn turn([x, y]: [f32; 2]) -> u8 {
    let slope = x.abs().min(y.abs()) / x.abs().max(y.abs()).max(f32::MIN_POSITIVE);
    let octant = slope * (32.0 + 11.123 * (1.0 - slope));
    let quadrant = if y.abs() > x.abs() { 64.0 - octant } else { octant };
    let half = if x < 0.0 { 128.0 - quadrant } else { quadrant };
    (if y < 0.0 { 256.5 - half } else { half + 0.5 }) as u32 as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directions_are_rounded_to_a_256th_of_a_turn() {
        let ways = [[1.0, 0.0], [2.0, 2.0], [0.0, 1.0], [-0.866, 0.5], [-1.0, 0.0], [-0.5, -0.866], [1.0, -0.001]];
        assert_eq!(ways.map(turn), [0, 32, 64, 107, 128, 171, 0]);
    }

    #[test]
    fn a_pose_is_laid_out_as_the_manual_says() {
        let pose = Pose { id: 258, at: [5.0, 99.0, -9.0], facing: [0.0, 1.0], gaze: [-1.0, 0.0], state: 5, mood: 33 };
        let bytes = encode(1.5, 7, [[0.0; 3], [20.0, 10.0, 0.0]], &[pose]);
        assert_eq!(bytes[..16], [&1.5f64.to_le_bytes()[..], &[7, 0, 0, 0, 1, 0, 0, 0]].concat());
        assert_eq!(bytes[HEADER_BYTES..], [2, 1, 0, 0, 0, 64, 255, 255, 0, 0, 64, 128, 5, 33]);
    }
}
