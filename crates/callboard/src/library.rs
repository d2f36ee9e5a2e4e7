//! The `.play` files that a scenario can `use`.

pub(crate) const LIBRARIES: [(&str, &str); 17] = [
    ("core", include_str!("../library/core.play")),
    ("building", include_str!("../library/building.play")),
    ("evacuation", include_str!("../library/evacuation.play")),
    ("fire", include_str!("../library/fire.play")),
    ("hospital", include_str!("../library/hospital.play")),
    ("drill", include_str!("../library/drill.play")),
    ("scenes", include_str!("../library/scenes.play")),
    ("everyday", include_str!("../library/everyday.play")),
    ("talk", include_str!("../library/talk.play")),
    ("emotion", include_str!("../library/emotion.play")),
    ("nursing", include_str!("../library/nursing.play")),
    ("planning", include_str!("../library/planning.play")),
    ("turns", include_str!("../library/turns.play")),
    ("teamwork", include_str!("../library/teamwork.play")),
    ("assisted", include_str!("../library/assisted.play")),
    ("bustle", include_str!("../library/bustle.play")),
    ("spotlight", include_str!("../library/spotlight.play")),
];
