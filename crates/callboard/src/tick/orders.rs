//! Gives actors the orders that have been read since the last step, and has them answer those that they cannot carry out.

use std::sync::Arc;

use base::Thing;
use program::{Bidding, Call, Happening, Teller, Value};

use super::Turn;
use crate::orders::{Delivery, Task};

impl Turn<'_> {
    /// Returns whether there were any.
    #[inline]
    pub(super) fn give_orders(&mut self) -> bool {
        let due = std::mem::take(&mut self.state.orders.due);
        let (truth, minds) = (&self.state.truth, &self.state.minds);
        let is_ready =
            |&actor: &Thing| truth.body_of(actor).is_none_or(|body| minds[body].is_free() || !self.can_hear(body));
        let ready: Vec<Thing> = self.state.orders.waiting.keys().copied().filter(is_ready).collect();
        for &actor in &ready {
            let next = self.state.orders.waiting.get_mut(&actor).and_then(|own| own.pop_front());
            next.into_iter().for_each(|task| self.begin(actor, task));
        }
        due.iter().for_each(|own| self.deliver(own));
        self.state.orders.waiting.retain(|_, own| !own.is_empty());
        !(due.is_empty() && ready.is_empty())
    }

    fn deliver(&mut self, Delivery { actors, task, understood, is_queued }: &Delivery) {
        let understood: Arc<str> = understood.as_str().into();
        for &actor in actors {
            let body = self.state.truth.body_of(actor).filter(|&body| self.can_hear(body));
            let (body, task) = match (body, task) {
                (Some(body), Ok(task)) => (body, *task),
                (_, task) => {
                    let name = self.state.truth.name(actor);
                    match task.as_ref().err().filter(|_| body.is_some()) {
                        Some((cause, _)) => self.answer(actor, &format!("I do not understand: {cause}")),
                        None if actors.len() > 1 => {}
                        None => {
                            let cause = format!("give an order to {name}, who has left or is incapacitated");
                            self.state.truth.report(None, Happening::Refused(cause.into()));
                        }
                    }
                    self.hand_over(actor, Err(false), task.as_ref().map_or_else(|own| own.1, |own| own.walk));
                    continue;
                }
            };
            let (order, by) =
                (&self.scenario.orders[task.order], if let Teller::Actor(own) = task.by { Some(own) } else { None });
            self.state.truth.report(Some(actor), Happening::Ordered(understood.clone(), by));
            self.bid(actor, Bidding::Refrain(order.restraints.clone()));
            let is_busy = !(self.state.minds[body].is_free() || self.is_waiting_for_orders(body))
                || self.state.orders.waiting.get(&actor).is_some_and(|own| !own.is_empty());
            if order.goal.is_some() && *is_queued && is_busy {
                self.state.orders.waiting.entry(actor).or_default().push_back(task);
                continue;
            }
            let dropped = order.goal.and_then(|_| self.state.orders.waiting.remove(&actor));
            dropped.into_iter().flatten().for_each(|own| self.hand_over(actor, Err(false), own.walk));
            self.begin(actor, task);
        }
    }

    fn is_waiting_for_orders(&self, body: usize) -> bool {
        let goal = self.state.minds[body].goal().map(|call| call.goal);
        let order = self.scenario.orders.iter().find(|own| goal.is_some() && own.goal == goal);
        order.is_some_and(|own| own.source.last().is_some_and(lang::Statement::is_bare_wait))
    }

    fn begin(&mut self, actor: Thing, Task { order, by, walk, is_urgent }: Task) {
        let order = &self.scenario.orders[order];
        let Some(goal) = order.goal else {
            order.fault.iter().for_each(|cause| self.answer(actor, &format!("I do not understand: {cause}")));
            return self.hand_over(actor, Err(order.fault.is_none()), walk);
        };
        let call = Call { goal, args: Default::default() };
        self.hand_over(actor, Ok(&call), walk);
        self.bid(actor, Bidding::Pursue { call, by, is_urgent });
    }

    fn hand_over(&mut self, actor: Thing, goal: Result<&Call, bool>, walk: Option<u32>) {
        self.at_stand(|director, stand| director.hand_over(stand, actor, goal, walk));
    }

    pub(super) fn answer(&mut self, actor: Thing, words: &str) {
        let words = Value::Word(self.state.truth.words.intern(words));
        self.state.truth.report(Some(actor), Happening::Said(words, None));
    }
}
