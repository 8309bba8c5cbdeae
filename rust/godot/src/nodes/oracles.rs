//! The autopilot's checks on a companion. They see only what any script could see.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::Os;
use godot::prelude::*;
use tandem_core::companion::{Oracles, Verdict};
use tandem_core::{Vec3, planar_distance};

use super::companion::TandemCompanion3D;
use crate::engine::{NodeRef, in_game, to_core};
use crate::tuning;

struct Observer {
    companion: NodeRef<TandemCompanion3D>,
    oracles: Oracles,
    last_position: Option<Vec3>,
}

/// Does nothing unless the autopilot's environment variable is set.
pub fn observe(companion: &Gd<TandemCompanion3D>) {
    let switch = Os::singleton().get_environment(&tuning().companion.oracles.switch);
    if switch.is_empty() || switch == "0" || !in_game() {
        return;
    }
    let (oracles, last_position) = Default::default();
    let observer = Observer { companion: NodeRef::to(companion), oracles, last_position };
    let (of_frames, mut node) =
        (Rc::new(RefCell::new(observer)), companion.clone().upcast::<Node>());
    let of_hits = of_frames.clone();
    let on_hit =
        node.linked_callable("oracle_hit", move |hit| _ = of_hits.borrow_mut().note_hit(hit));
    let on_frame =
        node.linked_callable("oracle_frame", move |_| _ = of_frames.borrow_mut().note_frame());
    node.connect("hit_landed", &on_hit);
    node.get_tree().connect("physics_frame", &on_frame);
}

impl Observer {
    fn note_hit(&mut self, arguments: &[&Variant]) -> Option<()> {
        let enemy = arguments.first()?.try_to::<Gd<Node>>().ok()?.get_name();
        let verdict = self.oracles.hit(enemy.to_string(), arguments.get(1)?.try_to().ok()?);
        self.print(verdict)
    }

    fn note_frame(&mut self) -> Option<()> {
        let node = self.companion.in_tree().filter(|node| node.can_process())?;
        let (space, handle) = TandemCompanion3D::place(&node)?;
        let (state, rate) = space.fighter(handle, |fighter| {
            let is_free =
                !fighter.agent.is_down() && !fighter.agent.is_driven && !fighter.tempo.is_frozen();
            let is_running = fighter.settings.auto_advance && is_free;
            Some((
                fighter.brain()?.machine.state(),
                is_running.then_some(fighter.settings.time_scale)?,
            ))
        })??;
        let position = to_core(node.get_global_position());
        let distance = planar_distance(self.last_position.replace(position)?, position);
        let delta = node.get_physics_process_delta_time() * rate;
        let shown = space.nodes(handle)?.rig(false).shown_gait();
        let verdicts = self.oracles.watch(delta, state, shown, distance, &tuning().companion);
        self.print(verdicts)
    }

    fn print(&self, verdicts: impl IntoIterator<Item = Verdict>) -> Option<()> {
        for verdict in verdicts {
            godot_print!(
                "{}",
                verdict.line(&self.companion.get()?.get("companion_id").to_string())
            );
        }
        Some(())
    }
}
