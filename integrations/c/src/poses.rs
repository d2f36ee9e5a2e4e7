//! Bodies, which cross in arrays both ways: poses out, and moves in.

use callboard::{Face, Gait, Input, Pose, Posture, Status};

use crate::answers::List;
use crate::arguments::{check_size, slice};
use crate::axes::{CbVec3, CbVec3f};
use crate::identity::CbThing;
use crate::result::{CbResult, Result};
use crate::run::{CbRun, Run};

/// How an actor walks. Later releases may add to this and the next three.
#[repr(u8)]
pub enum CbGait {
    Standing = 0,
    Strolling = 1,
    Steady = 2,
    Hurrying = 3,
    Running = 4,
}

/// Its expression.
#[repr(u8)]
pub enum CbFace {
    Neutral = 0,
    Smiling = 1,
    Weary = 2,
    Sad = 3,
    Angry = 4,
    Worried = 5,
    Frightened = 6,
}

/// How it holds itself.
#[repr(u8)]
pub enum CbPosture {
    Relaxed = 0,
    Slumped = 1,
    Rigid = 2,
    Cowering = 3,
}

/// Where it stands in an evacuation.
#[repr(u8)]
pub enum CbStatus {
    /// None of the others, as yet.
    Inside = 0,
    /// It has passed an exit, or taken shelter.
    Safe = 1,
    /// It has given up.
    Stranded = 2,
    /// It can neither think nor move.
    Incapacitated = 3,
    /// A script or the host has taken it out of the run.
    Removed = 4,
}

/// An actor's body, at the time of the frame.
#[repr(C)]
pub struct CbPose {
    pub actor: CbThing,
    /// Of its feet.
    pub position: CbVec3,
    /// In units a second. If you move the body, this is how it asks to be moved.
    pub velocity: CbVec3f,
    /// The unit vector that its body faces along.
    pub facing: CbVec3f,
    /// The one that it looks along.
    pub gaze: CbVec3f,
    pub gait: CbGait,
    pub face: CbFace,
    pub posture: CbPosture,
    pub status: CbStatus,
    /// 0 before its entrance, and once it has gone.
    pub is_present: u8,
    /// Put it straight at its position, even if you move it.
    pub is_placed: u8,
    pub is_host_moved: u8,
    pub is_seated: u8,
    /// A bed or a wheelchair.
    pub is_pushing: u8,
    pub is_pushed: u8,
}

/// Where an actor or a prop now is.
#[repr(C)]
pub struct CbMove {
    pub thing: CbThing,
    pub position: CbVec3,
}

/// A variant that is newer than the header is the first, which in each of these says nothing in particular.
macro_rules! export {
    ($value:expr, $from:ident => $to:ident, $first:ident, $($other:ident),*) => {
        match $value {
            $($from::$other => $to::$other,)*
            _ => $to::$first,
        }
    };
}

fn export(pose: &Pose, actor: CbThing) -> CbPose {
    CbPose {
        actor,
        position: pose.position.into(),
        velocity: pose.velocity.into(),
        facing: pose.facing.into(),
        gaze: pose.gaze.into(),
        gait: export!(pose.gait, Gait => CbGait, Standing, Strolling, Steady, Hurrying, Running),
        face: export!(pose.face, Face => CbFace, Neutral, Smiling, Weary, Sad, Angry, Worried, Frightened),
        posture: export!(pose.posture, Posture => CbPosture, Relaxed, Slumped, Rigid, Cowering),
        status: export!(pose.status, Status => CbStatus, Inside, Safe, Stranded, Incapacitated, Removed),
        is_present: pose.is_present.into(),
        is_placed: pose.is_placed.into(),
        is_host_moved: pose.is_host_moved.into(),
        is_seated: pose.is_seated.into(),
        is_pushing: pose.is_pushing.into(),
        is_pushed: pose.is_pushed.into(),
    }
}

fn make(run: &mut Run, own: &CbMove) -> Result {
    match run.id(own.thing) {
        Ok(id) => Ok(run.runner.send(Input::Move(id, own.position.into()))?),
        // The host is right to send a body that is missing from the past, or that it does not yet know to be gone.
        Err(_) if run.has_loaded || !run.runner.is_live() => Ok(()),
        Err(stale) => Err(stale),
    }
}

/// One for each actor, as of the last frame. Each keeps its index until a reset, and new actors come at the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_poses(run: CbRun, size: u32, poses: *mut *const CbPose, count: *mut u32) -> CbResult {
    run.answer(unsafe { List::sized(size, poses, count, "poses") }, |run, out| {
        out.fill(&run.arena, run.runner.poses().iter().map(|pose| export(pose, run.roster.handle(pose.actor))));
        Ok(())
    })
}

/// Says where actors and props now are. Send every body that you move, before each frame.
/// One that is refused does not keep the others from being made; the error is that of the first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_move(run: CbRun, size: u32, moves: *const CbMove, count: u32) -> CbResult {
    run.call(|run| {
        if check_size::<CbMove>(size, "moves")? < size_of::<CbMove>() {
            return Err(CbResult::BadArgument.because(format!("the size of moves cannot be as small as {size}")));
        }
        let mut first = Ok(());
        for (index, own) in unsafe { slice(moves, count, "moves") }?.iter().enumerate() {
            if let (Err(fault), Ok(())) = (make(run, own), &first) {
                first = Err(fault.at(format_args!("moves[{index}]")));
            }
        }
        first
    })
}

/// Whether you move this one body, whatever the run's definition said of them all.
#[unsafe(no_mangle)]
pub extern "C" fn cb_actor_host_moves(run: CbRun, actor: CbThing, is_host_moved: u8) -> CbResult {
    run.send(|things| Ok(Input::HostMoves(things.id(actor)?, is_host_moved != 0)))
}
