//! Writes the plan from the frames, which still hold the values that led to it.

use super::{Descent, Entry, Place};
use crate::htn::code::Then;
use crate::htn::machine::{Context, Paused, values};
use crate::{By, Node, Tree, Values};

impl Descent {
    pub(super) fn write(&mut self, cx: &mut Context) -> Result<Tree, Paused> {
        if self.nodes.capacity() == 0 && !self.log.is_empty() {
            cx.meter.claim(self.log.len() * size_of::<Node>())?;
            self.nodes.reserve_exact(self.log.len());
        }
        while let Some(&entry) = self.log.get(self.nodes.len()) {
            cx.meter.check()?;
            let node = self.node(entry, cx);
            self.nodes.extend(node);
            cx.meter.work += 3;
        }
        Ok(Tree(std::mem::take(&mut self.nodes)))
    }

    #[inline]
    fn node(&self, entry: Entry, cx: &Context) -> Option<Node> {
        let under = |place: Place, by, args| {
            let parent = (place.frame > 0).then(|| self.frames[place.frame as usize].node);
            Node { parent, place: self.look(place, cx).1.place, by, args }
        };
        Some(match entry {
            Entry::Method(id) => {
                let frame = &self.frames[id as usize];
                let body = cx.program.body(frame.body);
                under(frame.caller, By::Method(body.method?), Values::from_slice(&self.slots_of(id)[..body.arity]))
            }
            Entry::Subtask(place) => {
                let (_, step) = self.look(place, cx);
                let by = match step.then {
                    Then::Acted(action) => By::Action(action),
                    Then::Achieve(goal) => By::Achieved(goal),
                    _ => return None,
                };
                under(place, by, values(&step.args, self.slots_of(place.frame)).collect())
            }
            Entry::Deed { parent, deed } => {
                let (deed, place) = (&self.deeds[deed as usize], self.nodes.len() as u32 - parent - 1);
                Node { parent: Some(parent), place, by: By::Action(deed.action), args: deed.args.clone() }
            }
        })
    }
}
