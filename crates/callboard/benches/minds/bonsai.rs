//! The same occupant as a `bonsai-bt` behaviour tree: on the alarm, wait a little, then leave by an exit or take shelter.
//! Its actions only read a flag, so it has less to do than our minds, which also follow their routes.

use std::hint::black_box;
use std::time::Instant;

use bonsai_bt::Behavior::{Action, If, Select, Sequence, Wait, While};
use bonsai_bt::{ActionArgs, BT, Event, RUNNING, Status, UpdateArgs};

#[derive(Clone, Copy, Debug)]
enum Leaf {
    AwaitAlarm,
    WatchForHarm,
    HasOwnExit,
    GoThroughExit,
    GoToRefuge,
    GiveUp,
}

/// The nanoseconds that one tree takes for one tick.
pub fn tick_ns(count: usize, is_walking: bool, steps: usize) -> f64 {
    let go = |leaf| Box::new(Action(leaf));
    let own_exit = If(go(Leaf::HasOwnExit), go(Leaf::GoThroughExit), go(Leaf::GoThroughExit));
    let leave = Select(vec![own_exit, Action(Leaf::GoToRefuge), Action(Leaf::GiveUp)]);
    let respond = Sequence(vec![Action(Leaf::AwaitAlarm), Wait(if is_walking { 0.0 } else { 3600.0 }), leave]);
    let tree = While(go(Leaf::WatchForHarm), vec![respond]);
    let mut trees: Vec<BT<Leaf, bool>> = (0..count).map(|_| BT::new(tree.clone(), false)).collect();
    let event: Event = UpdateArgs { dt: 0.05 }.into();
    let mut tick = || {
        for tree in &mut trees {
            black_box(tree.tick(&event, &mut |args: ActionArgs<Event, Leaf>, is_over: &mut bool| match args.action {
                Leaf::AwaitAlarm => (Status::Success, args.dt),
                Leaf::HasOwnExit | Leaf::GiveUp => (Status::Failure, args.dt),
                _ if black_box(*is_over) => (Status::Success, args.dt),
                _ => RUNNING,
            }));
        }
    };
    tick();
    let began = Instant::now();
    (0..steps).for_each(|_| tick());
    began.elapsed().as_secs_f64() * 1e9 / (count * steps) as f64
}
