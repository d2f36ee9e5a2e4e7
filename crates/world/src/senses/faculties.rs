//! One actor's powers of perception, read from its qualities once and kept until they change.

use program::{Core, Reads, Value};

use crate::World;

/// The field of view in zones, from its centre out. Each reaches to a share of the way to the rim, and has a ray
/// for each square of so many radians. The spacings are fitted to Table I of the paper: see `docs/minds.md`.
pub(super) const ZONES: [(f32, f32); 5] = [(0.46, 0.0036), (0.7, 0.0044), (0.85, 0.006), (0.95, 0.017), (1.0, 0.024)];
/// Eyes are this far below the top of the head.
const BROW_M: f32 = 0.12;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Eye {
    Fast,
    Retina,
    /// The host says what it sees.
    Host,
}

#[derive(Clone, Copy)]
pub struct Faculties {
    pub(super) eye: Eye,
    /// The most people that one look takes in.
    pub attention: u16,
    pub(super) range_m: f32,
    pub(super) height_m: f32,
    /// From the centre of view to the rim: across, and up or down.
    pub(super) half_angles: [f32; 2],
    /// The cosine at the outer edge of each zone, and the tangent at the upper rim.
    pub(super) cosines: [f32; ZONES.len()],
    pub(super) rise: f32,
    pub(super) accuracy: f32,
    pub(super) hearing: f32,
    pub(super) channel: Option<u32>,
}

impl Faculties {
    /// The qualities that they depend on.
    pub fn reads(core: &Core) -> Reads {
        let of_eyes = [core.eye, core.attention, core.sight_range, core.field_of_view, core.vertical_field_of_view];
        let others = [core.mobility, core.body_height, core.accuracy, core.hearing, core.radio_channel];
        of_eyes.into_iter().chain(others).fold(Reads::NOTHING, |all, own| all | Reads::quality(own))
    }

    pub fn of(World { setting, truth }: World, body: usize) -> Self {
        let core = &setting.program.ontology.core;
        let quality = |quality| truth.quality(setting, truth.actors()[body], quality);
        let number = |own| quality(own).number().unwrap_or_default();
        let half_angles = [core.field_of_view, core.vertical_field_of_view].map(|own| number(own).to_radians() / 2.0);
        Self {
            eye: match quality(core.eye) {
                Value::Word(word) if word == core.retina => Eye::Retina,
                Value::Word(word) if word == core.host => Eye::Host,
                _ => Eye::Fast,
            },
            attention: number(core.attention) as u16,
            range_m: number(core.sight_range),
            height_m: truth.bodies()[body].build.height_m - BROW_M,
            half_angles,
            cosines: ZONES.map(|(share, _)| libm::cosf(share * half_angles[0])),
            rise: libm::tanf(half_angles[1].min(1.56)),
            accuracy: quality(core.accuracy).number().unwrap_or(1.0),
            hearing: number(core.hearing),
            channel: truth.channel(setting, truth.actors()[body]),
        }
    }
}
