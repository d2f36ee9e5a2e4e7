//! Best-first search for total order. A task is searched once from each state, and the states in which it can end are
//! tabled for all who call it there. So left recursion is no trouble, and the search ends if the states do.

mod agenda;
mod states;
mod tree;

use self::agenda::{Agenda, Rank};
use self::states::States;
use self::tree::Writing;
use super::bytes;
use super::code::{Body, Call, Step, Then};
use super::errand::Errand;
use super::hash::{Memo, finish, mix, mix_all};
use super::machine::{Context, Machine, Paused, values};
use super::milestones::{Milestones, Outlook};
use super::search::End;
use super::wards::{Ward, Wards};
use crate::{Deed, Failure, Value};

const NONE: u32 = u32::MAX;

/// A step that has been taken, in one way.
#[derive(Clone, Copy, Default)]
struct Item {
    body: u32,
    step: u32,
    slots: u32,
    /// Where the body's result goes. Table 0 is the root's.
    table: u32,
    /// The states before and after it.
    from: u32,
    state: u32,
    /// The step before, or the tail call that began the body.
    previous: u32,
    /// If the step before was a call, the step with which that ended.
    answer: u32,
}

/// A task in a state. Its callers and its answers are lists of items.
#[derive(Clone, Copy)]
struct Table {
    callers: u32,
    answers: u32,
    /// Which of the root's subtasks it is under.
    stage: u32,
    ward: Ward,
}

#[derive(Clone, Copy)]
enum Job {
    Try { caller: u32, table: u32, body: u32 },
    Continue { item: u32, answer: u32 },
    Retry(u32),
}

#[derive(Default)]
enum Next {
    #[default]
    Load,
    Choose,
    /// To the state in which the item in hand begins, and then to this operation.
    Travel(Option<u32>),
    Run,
    Achieve(Box<Errand>),
    /// Pairs an item with each in a list.
    Pair {
        item: u32,
        list: u32,
    },
    Write(Writing),
}

#[derive(Default)]
pub struct Chart {
    machine: Machine,
    next: Next,
    /// The step that is being taken.
    hand: Item,
    rank: Rank,
    scratch: Vec<Value>,
    items: Vec<Item>,
    slots: Vec<Value>,
    tables: Vec<Table>,
    /// Each is an item, and the rest of its list.
    lists: Vec<(u32, u32)>,
    /// What GOAP found, each with its item.
    deeds: Vec<(u32, Deed)>,
    tabled: Memo<u32>,
    seen: Memo<()>,
    states: States,
    wards: Wards,
    agenda: Agenda,
    is_out_of_memory: bool,
}

impl Chart {
    pub fn run(&mut self, cx: &mut Context) -> Result<End, Paused> {
        loop {
            cx.meter.check()?;
            self.next = match &mut self.next {
                Next::Load => self.load(cx)?,
                Next::Choose => match self.agenda.pop(cx.meter)? {
                    Some((job, rank)) => self.take_up(job, rank, cx),
                    None => return Ok(if self.is_out_of_memory { End::OutOfMemory } else { End::Exhausted }),
                },
                &mut Next::Travel(entry) => {
                    self.states.travel(self.hand.from, &mut self.machine, cx)?;
                    (self.machine.at, self.machine.start) = (entry.unwrap_or(0), self.machine.facts.mark());
                    if entry.is_some() { Next::Run } else { self.pass(cx) }
                }
                Next::Run => match self.machine.run(&look(self.hand, cx).0.ops, &mut self.scratch, cx)? {
                    true => self.pass(cx),
                    false => Next::Choose,
                },
                Next::Achieve(errand) => match errand.run(&mut self.machine, cx)? {
                    Ok(deeds) => self.record(deeds, cx),
                    Err(failure) => {
                        self.is_out_of_memory |= failure == Failure::OutOfMemory;
                        self.again(cx)
                    }
                },
                &mut Next::Pair { item, list } => self.pair(item, list, cx),
                Next::Write(writing) => {
                    return writing.run((&self.items, &self.slots, &self.deeds), cx).map(End::Found);
                }
            };
            cx.meter.work += 3;
        }
    }

    fn load(&mut self, cx: &mut Context) -> Result<Next, Paused> {
        self.machine.load(cx)?;
        self.states.start(&self.machine, cx);
        self.tables.push(Table { callers: NONE, answers: NONE, stage: 0, ward: Ward::default() });
        Ok(self.begin(Item { body: cx.program.root(), previous: NONE, answer: NONE, ..Item::default() }, cx))
    }

    fn begin(&mut self, item: Item, cx: &Context) -> Next {
        let (body, step) = look(item, cx);
        self.hand = item;
        self.scratch.resize(body.size, Value::UNBOUND);
        Next::Travel(step.entry)
    }

    fn slots_of(&self, item: Item, cx: &Context) -> &[Value] {
        &self.slots[item.slots as usize..][..cx.program.body(item.body).size]
    }

    fn restore(&mut self, item: u32, cx: &mut Context) -> Item {
        let item = self.items[item as usize];
        self.scratch.clear();
        self.scratch.extend_from_slice(&self.slots[item.slots as usize..][..cx.program.body(item.body).size]);
        cx.meter.work += 8 + self.scratch.len() as u64 / 8;
        item
    }

    fn take_up(&mut self, job: Job, rank: Rank, cx: &mut Context) -> Next {
        self.rank = rank;
        match job {
            Job::Try { caller: id, table, body } => {
                let caller = self.items[id as usize];
                let Some(call) = call_of(caller, cx).filter(|call| body < call.bodies.end) else { return Next::Choose };
                if body + 1 < call.bodies.end {
                    self.agenda.push(Job::Try { caller: id, table, body: body + 1 }, rank, cx.meter);
                }
                let (previous, from) = (if call.is_tail { id } else { NONE }, caller.state);
                let next = self.begin(Item { body, table, from, previous, answer: NONE, ..Item::default() }, cx);
                let given = values(&call.inputs, &self.slots[caller.slots as usize..]);
                cx.program.body(body).inputs.iter().zip(given).for_each(|(&var, value)| self.scratch[var] = value);
                next
            }
            Job::Continue { item: previous, answer } => {
                let item = self.restore(previous, cx);
                let last = self.items.get(answer as usize).copied().unwrap_or(item);
                let found = values(&cx.program.body(last.body).outputs, &self.slots[last.slots as usize..]);
                let outputs = call_of(item, cx).map_or(&[][..], |call| &call.outputs);
                outputs.iter().zip(found).for_each(|(&var, value)| self.scratch[var] = value);
                self.begin(Item { step: item.step + 1, from: last.state, previous, answer, ..item }, cx)
            }
            Job::Retry(item) => {
                self.hand = self.restore(item, cx);
                self.again(cx)
            }
        }
    }

    /// Looks for another way to take the step in hand.
    fn again(&self, cx: &Context) -> Next {
        look(self.hand, cx).1.retry.map_or(Next::Choose, |retry| Next::Travel(Some(retry)))
    }

    /// The code of the step in hand has succeeded.
    fn pass(&mut self, cx: &mut Context) -> Next {
        let (_, step) = look(self.hand, cx);
        let Then::Achieve(goal) = step.then else { return self.record(Vec::new(), cx) };
        Next::Achieve(Box::new(Errand::new(goal, values(&step.args, &self.scratch).collect())))
    }

    fn stage(&self, item: Item) -> u32 {
        if item.table == 0 { item.step } else { self.tables[item.table as usize].stage }
    }

    fn record(&mut self, deeds: Vec<Deed>, cx: &mut Context) -> Next {
        let ((_, step), stage) = (look(self.hand, cx), self.stage(self.hand));
        let (point, state) = (point(self.hand, &self.scratch, cx), self.machine.facts.hash);
        cx.meter.work += 16;
        let (facts, start, is_root) = (&mut self.machine.facts, self.machine.start, self.hand.table == 0);
        let misses = |own: &Milestones| {
            own.is_spoilt(facts, start, stage, Outlook::Sure) || (is_root && own.is_late(facts, stage, Outlook::Sure))
        };
        if cx.milestones.is_some_and(misses)
            || self.wards.is_broken(self.tables[self.hand.table as usize].ward, &self.machine.facts, start, cx.meter)
            || self.seen.insert(finish(finish(point, self.hand.table.into()), state), ()).is_some()
        {
            return self.again(cx);
        }
        let (id, state) = (self.items.len() as u32, self.states.arrive(&self.machine, &mut self.agenda, stage, cx));
        self.items.push(Item { state, slots: self.slots.len() as u32, ..self.hand });
        self.slots.extend_from_slice(&self.scratch);
        self.deeds.extend(deeds.into_iter().map(|deed| (id, deed)));
        if step.retry.is_some() {
            self.agenda.push(Job::Retry(id), self.rank, cx.meter);
        }
        match &step.then {
            Then::Call(call) => self.call(id, call, point, cx),
            Then::Return if self.hand.table == 0 => Next::Write(Writing::new(id)),
            Then::Return => {
                let table = &mut self.tables[self.hand.table as usize];
                self.lists.push((id, std::mem::replace(&mut table.answers, self.lists.len() as u32)));
                Next::Pair { item: id, list: table.callers }
            }
            _ => self.schedule(Job::Continue { item: id, answer: NONE }, point, stage, state, cx),
        }
    }

    fn schedule(&mut self, job: Job, point: u64, stage: u32, state: u32, cx: &mut Context) -> Next {
        let rank = self.agenda.rank(point, stage, self.states.merit(state));
        self.agenda.push(job, rank, cx.meter);
        Next::Choose
    }

    fn call(&mut self, id: u32, call: &Call, point: u64, cx: &mut Context) -> Next {
        let (item, body) = (self.items[id as usize], call.bodies.start);
        let (mut table, stage) = (item.table, self.stage(item));
        if self.wards.is_doomed(
            self.tables[table as usize].ward,
            call,
            &self.scratch,
            &mut self.machine.facts,
            cx.meter,
        ) {
            return Next::Choose;
        }
        if !call.is_tail {
            let ward = self.wards.extend(self.tables[table as usize].ward, call, &self.scratch, cx.meter);
            let key =
                finish(finish(call.hash(&self.scratch) ^ self.wards.hash(ward), stage.into()), self.machine.facts.hash);
            let known = self.tabled.insert(key, self.tables.len() as u32);
            table = known.unwrap_or(self.tables.len() as u32);
            self.tables.extend(known.is_none().then_some(Table { callers: NONE, answers: NONE, stage, ward }));
            let own = &mut self.tables[table as usize];
            self.lists.push((id, std::mem::replace(&mut own.callers, self.lists.len() as u32)));
            if known.is_some() {
                return Next::Pair { item: id, list: own.answers };
            }
        }
        self.schedule(Job::Try { caller: id, table, body }, point, stage, item.state, cx)
    }

    fn pair(&mut self, own: u32, list: u32, cx: &mut Context) -> Next {
        let Some(&(other, list)) = self.lists.get(list as usize) else { return Next::Choose };
        let (item, answer) = if call_of(self.items[own as usize], cx).is_some() { (own, other) } else { (other, own) };
        let [caller, last] = [item, answer].map(|id| self.items[id as usize]);
        let [a, b] = [caller, last].map(|own| point(own, self.slots_of(own, cx), cx));
        self.schedule(Job::Continue { item, answer }, finish(a, b), self.stage(caller), last.state, cx);
        cx.meter.work += 12;
        Next::Pair { item: own, list }
    }

    pub fn bytes(&self) -> usize {
        let own =
            bytes(&self.items) + bytes(&self.slots) + bytes(&self.tables) + bytes(&self.lists) + bytes(&self.deeds);
        own + self.wards.bytes()
            + self.tabled.bytes()
            + self.seen.bytes()
            + self.states.bytes()
            + self.agenda.bytes()
            + self.machine.bytes()
    }
}

fn look<'a>(item: Item, cx: &Context<'a>) -> (&'a Body, &'a Step) {
    let body = cx.program.body(item.body);
    (body, &body.steps[item.step as usize])
}

fn call_of<'a>(item: Item, cx: &Context<'a>) -> Option<&'a Call> {
    if let Then::Call(call) = &look(item, cx).1.then { Some(call) } else { None }
}

/// A hash of what is left to do for the item's table, whatever the state.
fn point(item: Item, slots: &[Value], cx: &Context) -> u64 {
    let ((body, step), at) = (look(item, cx), u64::from(item.body) << 32 | u64::from(item.step));
    match &step.then {
        Then::Call(call) if call.is_tail => call.hash(slots),
        Then::Call(call) => mix_all(finish(call.hash(slots), at), call.kept.iter().map(|&var| slots[var])),
        Then::Return => mix_all(u64::MAX, values(&body.outputs, slots)),
        _ => mix_all(mix(1, at), body.steps[item.step as usize + 1].live.iter().map(|&var| slots[var])),
    }
}
