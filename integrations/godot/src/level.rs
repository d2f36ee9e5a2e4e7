//! A level that is put together from a scene, and the rebaking of part of one.

use callboard::{Input, Level};
use godot::prelude::*;

use crate::runner::CallboardRunner;
use crate::variants::{borrowed, point, triangles, written};

/// What `CallboardSimulation` has gathered from the scene, in order to bake it. A game has no need of it.
#[derive(GodotClass)]
#[class(no_init)]
pub struct CallboardLevel {
    pub(crate) level: Level,
}

#[godot_api]
impl CallboardLevel {
    #[func(rename = _add_ground)]
    fn add_ground(&mut self, corners: PackedVector3Array, step_m: f32, slope_deg: f32) {
        self.level.set_walker(step_m, slope_deg);
        self.level.add_triangles(triangles(&corners));
    }

    #[func(rename = _add_feature)]
    fn add_feature(&mut self, kind: String, name: String, points: PackedVector3Array, qualities: AnyDictionary) {
        let points: Vec<_> = points.as_slice().iter().copied().map(point).collect();
        self.level.add_feature(&kind, &name, &points, &borrowed(&written(&qualities)));
    }

    #[func(rename = _add_actor)]
    fn add_actor(&mut self, kind: String, name: String, at: Vector3, columns: AnyDictionary) {
        self.level.add_actor(&kind, &name, point(at), &borrowed(&written(&columns)));
    }
}

#[godot_api(secondary)]
impl CallboardRunner {
    /// `corners` may have triangles that are nowhere near the box.
    #[func(rename = _rebake)]
    fn rebake(&mut self, bounds: Aabb, corners: PackedVector3Array) -> bool {
        let ends = |own: Aabb| [own.position, own.end()].map(point);
        // With a margin, or rounding could leave out a floor on which the box stands.
        let [least, most] = ends(bounds.grow(1.0));
        let is_near = |triangle: &[[f64; 3]; 3]| {
            (0..3).all(|axis| {
                triangle.iter().any(|own| own[axis] >= least[axis])
                    && triangle.iter().any(|own| own[axis] <= most[axis])
            })
        };
        self.send(|| Ok(Input::Rebake(ends(bounds), triangles(&corners).filter(is_near).collect())))
    }
}
