//! Lines for debug drawing.

use std::mem::MaybeUninit;

use callboard::Layer;

use crate::answers::List;
use crate::arguments::variant;
use crate::axes::CbVec3;
use crate::identity::CbThing;
use crate::result::CbResult;
use crate::run::CbRun;

/// What to draw.
#[repr(u32)]
#[expect(dead_code, reason = "the host makes them")]
pub enum CbLayer {
    Walls = 0,
    Mesh = 1,
    Gates = 2,
    Obstacles = 3,
    Bodies = 4,
    Routes = 5,
    Sight = 6,
}

/// Fixed.
#[repr(C)]
pub struct CbLine {
    pub from: CbVec3,
    pub to: CbVec3,
}

/// Lines for debug drawing. Bodies, routes and sight are those of one actor, or of all if `actor` is zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_lines(
    run: CbRun,
    layer: MaybeUninit<CbLayer>,
    actor: CbThing,
    lines: *mut *const CbLine,
    count: *mut u32,
) -> CbResult {
    run.answer(unsafe { List::new(lines, count, "lines") }, |run, out| {
        let layer = match unsafe { variant(&layer, CbLayer::Sight, "layer") }? {
            CbLayer::Walls => Layer::Walls,
            CbLayer::Mesh => Layer::Mesh,
            CbLayer::Gates => Layer::Gates,
            CbLayer::Obstacles => Layer::Obstacles,
            CbLayer::Bodies => Layer::Bodies,
            CbLayer::Routes => Layer::Routes,
            CbLayer::Sight => Layer::Sight,
        };
        let actor = if actor.generation == 0 { None } else { Some(run.directory().actor(actor)?.id()) };
        let mut lines = Vec::new();
        run.runner.lines(layer, actor, &mut lines);
        out.fill(&run.arena, lines.into_iter().map(|[from, to]| CbLine { from: from.into(), to: to.into() }));
        Ok(())
    })
}
