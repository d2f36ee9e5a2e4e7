//! The `.play` files that a scenario can `use`.

pub(crate) const LIBRARIES: [(&str, &str); 6] = [
    ("core", include_str!("../library/core.play")),
    ("building", include_str!("../library/building.play")),
    ("evacuation", include_str!("../library/evacuation.play")),
    ("fire", include_str!("../library/fire.play")),
    ("hospital", include_str!("../library/hospital.play")),
    ("drill", include_str!("../library/drill.play")),
];
