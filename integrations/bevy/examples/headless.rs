//! A game with no window. It moves the bodies, plays one action itself, and has a player.
//!
//! `cargo run --example headless`

use bevy_app::{App, AppExit, ScheduleRunnerPlugin, Startup, Update};
use bevy_ecs::prelude::*;
use callboard_bevy::callboard::Ticket;
use callboard_bevy::prelude::*;

const COUNTING: &str = "count the takings at _";

/// Stands in for an animation.
#[derive(Component)]
struct Counting {
    ticket: Ticket,
    left_s: f64,
}

fn main() -> AppExit {
    App::new()
        .add_plugins((ScheduleRunnerPlugin::default(), CallboardPlugin))
        .add_systems(Startup, open_the_shop)
        .add_systems(Update, (walk, start_actions, count, narrate).chain())
        .run()
}

fn open_the_shop(mut commands: Commands, mut inputs: MessageWriter<SendInput>) -> Result {
    let scenario = Scenario::load(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/shop"), &[("closing", "10")])?;
    commands.insert_resource(Callboard::new(Simulation::new(&scenario, Options::default().host_moves_bodies())?));
    commands.spawn((Name::new("The player"), Join::player([4.0, 0.0, -6.0])));
    inputs.write(SendInput(Input::HostPerforms(COUNTING.into(), true)));
    inputs.write(SendInput(Input::Order("Ben".into(), "go to the till".into())));
    Ok(())
}

/// A real game would hand the velocity to its character controller, and write down where the body ends up.
fn walk(frame: Res<FrameTime>, bodies: Query<(&Pose, &mut HostMoved)>) {
    for (pose, mut body) in bodies {
        body.0 = std::array::from_fn(|axis| body.0[axis] + pose.velocity[axis] * frame.0 as f32);
    }
}

fn start_actions(
    mut resets: MessageReader<Reset>,
    mut requests: MessageReader<Requested>,
    counting: Query<(Entity, &Counting)>,
    mut commands: Commands,
) {
    if resets.read().count() > 0 {
        for (actor, _) in counting {
            commands.entity(actor).remove::<Counting>();
        }
    }
    for Requested { actor, request, .. } in requests.read() {
        match request {
            Request::Start { ticket, action, .. } if action == COUNTING => {
                commands.entity(*actor).insert(Counting { ticket: *ticket, left_s: 3.0 });
            }
            Request::Cancel(ticket) if counting.get(*actor).is_ok_and(|(_, own)| own.ticket == *ticket) => {
                commands.entity(*actor).remove::<Counting>();
            }
            _ => {}
        }
    }
}

fn count(
    frame: Res<FrameTime>,
    counting: Query<(Entity, &mut Counting)>,
    mut inputs: MessageWriter<SendInput>,
    mut commands: Commands,
) {
    for (actor, mut action) in counting {
        action.left_s -= frame.0;
        if action.left_s <= 0.0 {
            inputs.write(SendInput(Input::Done(action.ticket)));
            commands.entity(actor).remove::<Counting>();
        }
    }
}

fn narrate(callboard: Res<Callboard>, mut events: MessageReader<Happened>, mut exit: MessageWriter<AppExit>) {
    for Happened { event, .. } in events.read() {
        println!("{:5.1}  {}", event.time_s, event.text);
    }
    if let Some(outcome) = callboard.outcome() {
        exit.write(if outcome == Outcome::Success { AppExit::Success } else { AppExit::error() });
    }
}
