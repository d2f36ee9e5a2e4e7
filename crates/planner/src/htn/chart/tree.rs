//! Writes the plan from the items that led to it.

use super::{Item, NONE, look};
use crate::htn::code::Then;
use crate::htn::machine::{Context, Paused, values};
use crate::{By, Deed, Node, Tree, Value, Values};

pub struct Writing {
    /// The items whose histories are still to be traced.
    untraced: Vec<u32>,
    /// Every step of the plan, last first.
    steps: Vec<u32>,
    /// The nodes of the methods that have more to do. The root has none.
    open: Vec<Option<u32>>,
    /// The parent and the place of the next method.
    called: (Option<u32>, u32),
    nodes: Vec<Node>,
}

impl Writing {
    pub fn new(last: u32) -> Self {
        Self { untraced: vec![last], steps: Vec::new(), open: vec![None], called: (None, 0), nodes: Vec::new() }
    }

    pub fn run(&mut self, chart: (&[Item], &[Value], &[(u32, Deed)]), cx: &mut Context) -> Result<Tree, Paused> {
        let (items, slots, deeds) = chart;
        while let Some(&id) = self.untraced.last() {
            cx.meter.check()?;
            // An answer can be used many times over, so a plan can be far larger than the chart.
            cx.meter.claim(2 * self.steps.len() * (size_of::<Node>() + size_of::<u32>()))?;
            cx.meter.work += 2;
            self.steps.extend(self.untraced.pop());
            let item = items[id as usize];
            self.untraced.extend([item.previous, item.answer].into_iter().filter(|&own| own != NONE));
        }
        while let Some(&id) = self.steps.last() {
            cx.meter.check()?;
            cx.meter.work += 6;
            self.steps.pop();
            let item = items[id as usize];
            let own = deeds[deeds.partition_point(|own| own.0 < id)..].iter().take_while(|own| own.0 == id);
            self.add(item, &slots[item.slots as usize..], own.map(|own| &own.1), cx);
        }
        Ok(Tree(std::mem::take(&mut self.nodes)))
    }

    fn add<'a>(&mut self, item: Item, slots: &[Value], deeds: impl Iterator<Item = &'a Deed>, cx: &Context) {
        let (body, step) = look(item, cx);
        if let Some(method) = body.method.filter(|_| item.step == 0) {
            let (parent, place) = self.called;
            self.open.push(Some(self.nodes.len() as u32));
            self.nodes.push(Node { parent, place, by: By::Method(method), args: Values::new() });
        }
        let (parent, place) = (self.open.last().copied().flatten(), step.place);
        let args = values(&step.args, slots).collect();
        let is_last = match &step.then {
            Then::Acted(action) => return self.nodes.push(Node { parent, place, by: By::Action(*action), args }),
            Then::Achieve(goal) => {
                let own = Some(self.nodes.len() as u32);
                self.nodes.push(Node { parent, place, by: By::Achieved(*goal), args });
                let node = |(place, deed): (u32, &Deed)| Node {
                    parent: own,
                    place,
                    by: By::Action(deed.action),
                    args: deed.args.clone(),
                };
                return self.nodes.extend((0..).zip(deeds).map(node));
            }
            Then::Call(call) => {
                self.called = (parent, place);
                call.is_tail
            }
            other => matches!(other, Then::Return),
        };
        if let Some(node) = self.open.pop_if(|_| is_last).flatten() {
            self.nodes[node as usize].args = Values::from_slice(&slots[..body.arity]);
        }
    }
}
