//! The kinds, qualities and words that `core.play` declares and the engine acts on.

use base::Table;

use crate::{Kind, KindId, Lexicon, Quality, QualityId, Word};

macro_rules! core {
    (
        kinds { $($kind:ident = $kind_name:literal,)* }
        qualities { $($quality:ident = $quality_name:literal,)* }
        words { $($word:ident = $text:literal,)* }
    ) => {
        #[derive(Clone, Debug)]
        pub struct Core {
            $(pub $kind: KindId,)*
            $(pub $quality: QualityId,)*
            $(pub $word: Word,)*
        }

        impl Core {
            /// Fails with the name of one that is not declared.
            pub fn find(
                kinds: &Table<KindId, Kind>,
                qualities: &Table<QualityId, Quality>,
                words: &Lexicon,
            ) -> Result<Self, &'static str> {
                Ok(Self {
                    $($kind: kinds.find(|kind| kind.name == $kind_name).ok_or($kind_name)?,)*
                    $($quality: qualities.find(|quality| quality.name == $quality_name).ok_or($quality_name)?,)*
                    $($word: words.find($text).ok_or($text)?,)*
                })
            }
        }
    };
}

core! {
    kinds {
        thing = "Thing", place = "Place", room = "Room", floor = "Floor", zone = "Zone", gate = "Gate", door = "Door",
        exit = "Exit", actor = "Actor", person = "Person", sounder = "Sounder", stairs = "Stairs", ramp = "Ramp",
        lift = "Lift", sign = "Sign", obstacle = "Obstacle", barrier = "Barrier", hazard = "Hazard",
        measuring_area = "MeasuringArea", measuring_line = "MeasuringLine", item = "Item",
    }
    qualities {
        open = "open", locked = "locked", status = "status", reason = "reason", mobility = "mobility", speed = "speed",
        pushing_speed = "pushing speed", holder = "holder", sounding = "sounding", earshot = "earshot",
        terrain_cost = "terrain cost", one_way = "one way", reserved_for = "reserved for", in_service = "in service",
        capacity = "capacity", lift_speed = "lift speed", destination = "destination", openable = "openable",
        key = "key", closes_after = "closes after", queue = "queue", being_opened = "being opened",
        carloads = "carloads", smoke = "smoke", familiar_exit = "familiar exit", entrance_time = "entrance time",
        width = "width", length = "length", bearing = "bearing", handlers = "handlers",
        upstairs_speed = "upstairs speed", downstairs_speed = "downstairs speed", gait = "gait",
        body_width = "body width", body_length = "body length", body_height = "body height",
        highest_step = "highest step", steepest_slope = "steepest slope", turning_radius = "turning radius",
        map_memory = "map memory", patience = "patience", route_slack = "route slack", lift_call = "lift call",
        lift_place = "lift place", sounds_for = "sounds for", light_level = "light level", fog = "fog", rain = "rain",
        apparent_size = "apparent size", glowing = "glowing", height = "height", facing = "facing", eye = "eye",
        sight_range = "sight range", field_of_view = "field of view",
        vertical_field_of_view = "vertical field of view", attention = "attention", hearing = "hearing",
        radio_channel = "radio channel", reaction_time = "reaction time", accuracy = "accuracy",
        memory_span = "memory span", pace = "pace", pronoun = "pronoun",
    }
    words {
        inside = "inside", safe = "safe", stranded = "stranded", incapacitated = "incapacitated",
        wheelchair = "wheelchair", bed = "bed", vehicle = "vehicle", strolling = "strolling", hurrying = "hurrying",
        running = "running", retina = "retina", host = "host",
    }
}
