//! Telling actors what to do, and asking them why.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use callboard::{Explanation, Input, Sense};

use crate::answers::{Arena, List, Out};
use crate::arguments::{each, optional_text, text, variant};
use crate::identity::CbThing;
use crate::result::CbResult;
use crate::run::CbRun;
use crate::value::CbValue;

/// One by which you can have an actor perceive.
#[repr(u32)]
#[expect(dead_code, reason = "the host makes them")]
pub enum CbSense {
    Sight = 0,
    Hearing = 1,
}

/// An answer to "why?" or "why not?".
#[repr(C)]
pub struct CbExplanation {
    /// One sentence.
    pub summary: *const c_char,
    /// That, and then an outline of its goals, with where each is written and what it believed.
    pub text: *const c_char,
}

fn export(arena: &Arena, explanation: &Explanation) -> CbExplanation {
    CbExplanation { summary: arena.text(&explanation.summary), text: arena.text(&explanation.to_string()) }
}

/// Gives an order in English to a name, several, a kind, a role or "everyone". `whom` may be null if the order says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_order(run: CbRun, whom: *const c_char, order: *const c_char) -> CbResult {
    run.send(|_| unsafe {
        Ok(Input::Order(optional_text(whom, "whom")?.unwrap_or_default().into(), text(order, "order")?.into()))
    })
}

/// It acts as the model or the role of this name, whatever its own rules say; or as "usual" again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_actor_cast(run: CbRun, actor: CbThing, casting: *const c_char) -> CbResult {
    run.send(|things| Ok(Input::Cast(things.id(actor)?, unsafe { text(casting, "casting") }?.into())))
}

/// Whether a player decides for it, by cb_actor_pursue. It still perceives, finds its way and queues.
#[unsafe(no_mangle)]
pub extern "C" fn cb_actor_play(run: CbRun, actor: CbThing, is_played: u8) -> CbResult {
    run.send(|things| Ok(Input::Play(things.id(actor)?, is_played != 0)))
}

/// Its player chooses a goal, such as "evacuate _" or "go to _", and what is in the slots.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_actor_pursue(
    run: CbRun,
    actor: CbThing,
    goal: *const c_char,
    args: *const CbValue,
    arg_count: u32,
) -> CbResult {
    run.send(|things| unsafe {
        let args = each(args, arg_count, "args", |arg| arg.read(things))?;
        Ok(Input::Pursue(things.id(actor)?, text(goal, "goal")?.into(), args))
    })
}

/// Until the next such call, this sense of the actor has these things, beside any that it finds for itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_actor_perceive(
    run: CbRun,
    actor: CbThing,
    sense: MaybeUninit<CbSense>,
    things: *const CbThing,
    count: u32,
) -> CbResult {
    run.send(|directory| {
        let sense = match unsafe { variant(&sense, CbSense::Hearing, "sense") }? {
            CbSense::Sight => Sense::Sight,
            CbSense::Hearing => Sense::Hearing,
        };
        let things = unsafe { each(things, count, "things", |&thing| directory.id(thing)) }?;
        Ok(Input::Perceive(directory.id(actor)?, sense, things))
    })
}

/// Why it is doing what it is now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_actor_why(run: CbRun, actor: CbThing, size: u32, why: *mut CbExplanation) -> CbResult {
    run.answer(unsafe { Out::sized(size, why, "why") }, |run, out| {
        out.set(export(&run.arena, &run.directory().actor(actor)?.why()));
        Ok(())
    })
}

/// Why it is not doing something, such as "evacuate Mr Rossi".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_actor_why_not(
    run: CbRun,
    actor: CbThing,
    deed: *const c_char,
    size: u32,
    why: *mut CbExplanation,
) -> CbResult {
    run.answer(unsafe { Out::sized(size, why, "why") }, |run, out| {
        out.set(export(&run.arena, &run.directory().actor(actor)?.why_not(unsafe { text(deed, "deed") }?)?));
        Ok(())
    })
}

/// All that it believes of other things, beyond what it knew beforehand, each with where it came from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_actor_beliefs(
    run: CbRun,
    actor: CbThing,
    beliefs: *mut *const *const c_char,
    count: *mut u32,
) -> CbResult {
    run.answer(unsafe { List::new(beliefs, count, "beliefs") }, |run, out| {
        out.texts(&run.arena, run.directory().actor(actor)?.beliefs().iter().map(ToString::to_string));
        Ok(())
    })
}
