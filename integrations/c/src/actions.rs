//! The actions that actors ask for, and the host's answers.

use std::ffi::c_char;
use std::ptr::null;

use callboard::{Input, Request, Ticket};

use crate::answers::List;
use crate::arguments::text;
use crate::identity::CbThing;
use crate::result::CbResult;
use crate::run::{CbRun, Run};
use crate::value::CbValue;

/// Stands for one start of one action, until it is answered or cancelled, or there is a reset.
pub type CbTicket = u64;

/// Later releases may add to these. Pass over one that you do not know.
#[repr(u8)]
pub enum CbRequestType {
    /// Begin an action.
    Start = 0,
    /// Stop one, and give no answer. It comes before the start of whatever replaces it, and has only a ticket and an
    /// actor.
    Cancel = 1,
}

/// Something that an actor asks of its host.
#[repr(C)]
pub struct CbRequest {
    pub r#type: CbRequestType,
    /// Answer with cb_ticket_done or cb_ticket_failed. If it is 0, Callboard performs the action: just animate it.
    pub needs_answer: u8,
    pub action_code: u32,
    pub ticket: CbTicket,
    pub actor: CbThing,
    /// How long the scenario says that it takes.
    pub duration_s: f32,
    pub arg_count: u32,
    /// Its phrase in lower case, with _ for each slot: "close _".
    pub action: *const c_char,
    /// What is in the slots.
    pub args: *const CbValue,
}

fn export(run: &Run, request: &Request) -> Option<CbRequest> {
    let handle = |id| run.roster.handle(id);
    let about = |r#type, ticket: &Ticket| CbRequest {
        r#type,
        needs_answer: 0,
        action_code: 0,
        ticket: ticket.number(),
        actor: handle(ticket.actor()),
        duration_s: 0.0,
        arg_count: 0,
        action: null(),
        args: null(),
    };
    match request {
        Request::Start { ticket, action, args, duration_s, needs_answer, .. } => {
            let (args, arg_count) = run.arena.array(args.iter().map(|arg| CbValue::new(arg, &run.arena, handle)));
            Some(CbRequest {
                needs_answer: (*needs_answer).into(),
                action_code: callboard::code(action),
                duration_s: *duration_s,
                arg_count,
                action: run.arena.text(action),
                args,
                ..about(CbRequestType::Start, ticket)
            })
        }
        Request::Cancel(ticket) => Some(about(CbRequestType::Cancel, ticket)),
        _ => None,
    }
}

/// Those of the last frame, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_requests(
    run: CbRun,
    size: u32,
    requests: *mut *const CbRequest,
    count: *mut u32,
) -> CbResult {
    run.answer(unsafe { List::sized(size, requests, count, "requests") }, |run, out| {
        out.collect(&run.arena, run.runner.requests().iter().filter_map(|request| export(run, request)));
        Ok(())
    })
}

/// Whether you perform this one action, such as "close _", whatever the run's definition said of them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_host_performs(run: CbRun, action: *const c_char, is_performed: u8) -> CbResult {
    run.send(|_| Ok(Input::HostPerforms(unsafe { text(action, "action") }?.into(), is_performed != 0)))
}

/// The action has been carried out. Its effects follow, if its needs are still met.
/// An answer to a ticket that has been cancelled is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn cb_ticket_done(run: CbRun, ticket: CbTicket) -> CbResult {
    run.send(|_| Ok(Input::Done(Ticket::from_number(ticket))))
}

/// It could not be carried out, for a reason that the actor will give when it is asked why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_ticket_failed(run: CbRun, ticket: CbTicket, reason: *const c_char) -> CbResult {
    run.send(|_| Ok(Input::Failed(Ticket::from_number(ticket), unsafe { text(reason, "reason") }?.into())))
}
