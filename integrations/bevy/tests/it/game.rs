//! A headless app that keeps every message.

use bevy_app::{App, Last};
use bevy_ecs::prelude::*;
use callboard_bevy::prelude::*;

pub const SHOP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/shop");
pub const COUNTING: &str = "count the takings at _";

pub struct Game(pub App);

#[derive(Resource)]
struct Kept<M: Message>(Vec<M>);

fn keep<M: Message + Clone>(app: &mut App) {
    let system = |mut new: MessageReader<M>, mut kept: ResMut<Kept<M>>| kept.0.extend(new.read().cloned());
    app.insert_resource(Kept::<M>(Vec::new())).add_systems(Last, system);
}

pub fn shop(options: Options) -> Callboard {
    Callboard::new(Simulation::new(&Scenario::load(SHOP, &[]).unwrap(), options).unwrap())
}

pub fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt()
}

impl Game {
    /// After its first frame.
    pub fn new(callboard: Callboard) -> Self {
        let mut app = App::new();
        app.add_plugins(CallboardPlugin).insert_resource(callboard).insert_resource(FrameTime(0.04));
        [keep::<Happened>, keep::<Requested>, keep::<Reset>, keep::<Refused>].iter().for_each(|keep| keep(&mut app));
        app.update();
        Self(app)
    }

    pub fn shop() -> Self {
        let mut game = Self::new(shop(Options::default()));
        game.play(0.2);
        game
    }

    pub fn world(&mut self) -> &mut World {
        self.0.world_mut()
    }

    pub fn callboard(&mut self) -> Mut<'_, Callboard> {
        self.world().resource_mut()
    }

    pub fn entity(&mut self, name: &str) -> Entity {
        self.callboard().find(name).unwrap_or_else(|| panic!("no entity stands for {name}"))
    }

    pub fn get<C: Component + Clone>(&mut self, name: &str) -> C {
        let entity = self.entity(name);
        self.world().get::<C>(entity).unwrap().clone()
    }

    pub fn at(&mut self, name: &str) -> [f32; 3] {
        self.get::<Placement>(name).translation
    }

    pub fn send(&mut self, input: Input) {
        self.world().write_message(SendInput(input));
    }

    pub fn order(&mut self, whom: &str, text: &str) {
        self.send(Input::Order(whom.into(), text.into()));
    }

    pub fn close(&mut self) {
        self.send(Input::Choose("Close the shop".into()));
    }

    pub fn holds(&mut self, condition: &str) -> bool {
        self.callboard().run().query(condition).unwrap() == Value::Flag(true)
    }

    pub fn kept<M: Message>(&mut self) -> &mut Vec<M> {
        &mut self.world().resource_mut::<Kept<M>>().into_inner().0
    }

    pub fn play(&mut self, seconds: f64) {
        let frames = seconds / self.world().resource::<FrameTime>().0;
        (0..frames.round() as usize).for_each(|_| self.0.update());
    }

    #[track_caller]
    pub fn until(&mut self, mut is_over: impl FnMut(&mut Self) -> bool) {
        for _ in 0..20_000 {
            if is_over(self) {
                return;
            }
            self.0.update();
        }
        panic!(
            "it never came about: {:#?}",
            self.kept::<Happened>().iter().map(|own| &own.event.text).collect::<Vec<_>>()
        );
    }

    pub fn outcome(&mut self) -> Outcome {
        self.until(|game| game.callboard().outcome().is_some());
        self.callboard().outcome().unwrap()
    }
}

/// So that no test passes on an input that was refused.
impl Drop for Game {
    fn drop(&mut self) {
        let refused = self.kept::<Refused>();
        assert!(refused.is_empty() || std::thread::panicking(), "{refused:?}");
    }
}
