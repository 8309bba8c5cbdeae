//! What the editor and the debugger ask of a combo.

use godot::prelude::*;
use tandem_core::Pose;
use tandem_core::melee::{Cone, PressOutcome};

use super::TandemCombo3D;
use crate::editor::{Outlines, attacker_problems, cone_handles, drag_cone_handle, problems};
use crate::engine::{NodeRef, body_of};

const PRESS_JUDGED: &str = "_press_judged";

#[godot_api(secondary)]
impl TandemCombo3D {
    #[func]
    pub(super) fn _get_setup_problems(&self) -> PackedStringArray {
        let this = &*self.inner.borrow();
        let astray = body_of(&this.own).is_none();
        let astray = astray
            .then(|| "It has no attacker. Make it a child of the character that swings.".into());
        problems(
            attacker_problems(this.weapon.as_ref(), &this.target_group).into_iter().chain([astray]),
        )
    }

    #[func(gd_self)]
    fn _get_outlines(this: Gd<Self>) -> VarDictionary {
        let is_swinging = this.bind().inner.borrow().core.step() > 0;
        let aim = NodeRef::to(&this).aim();
        aim.map(|(cone, pose)| Outlines::default().with_cone(cone, pose, is_swinging).0)
            .unwrap_or_default()
    }

    #[func(gd_self)]
    fn _get_handles(this: Gd<Self>) -> VarDictionary {
        cone_handles(NodeRef::to(&this).aim())
    }

    #[func(gd_self)]
    fn _drag_handle(
        this: Gd<Self>,
        property: String,
        from: Vector3,
        direction: Vector3,
    ) -> Variant {
        drag_cone_handle(NodeRef::to(&this).aim(), &property, from, direction)
    }

    #[func]
    fn _get_usual_weapon(&self) -> String {
        crate::tuning().fallback_weapon().name().into()
    }

    #[func(gd_self)]
    fn _get_rig(this: Gd<Self>) -> Variant {
        NodeRef::to(&this).rig().get().to_variant()
    }
}

impl NodeRef<TandemCombo3D> {
    fn aim(self) -> Option<(Cone, Pose)> {
        let cone = self.with(|this| {
            this.apply_settings();
            this.core.wielded().cone()
        });
        cone.zip(self.pose())
    }

    /// Tells the debugger, if it listens, of a press that is about to be made.
    pub(super) fn report_press(self, strong: bool) -> Option<()> {
        self.get()?.has_connections(PRESS_JUDGED).then_some(())?;
        let press = self.with(|this| {
            this.apply_settings();
            let window = this.core.chain_window().map(|(opens, closes)| [opens, closes]);
            vdict! {
                "strong" => strong,
                "step" => this.core.step(),
                "fraction" => this.core.fraction(),
                "window" => &window.into_iter().flatten().collect::<PackedFloat64Array>(),
                "outcome" => word_for(this.core.judge_press()),
            }
        })?;
        self.emit(PRESS_JUDGED, &[press.to_variant()]);
        Some(())
    }
}

fn word_for(outcome: PressOutcome) -> &'static str {
    match outcome {
        PressOutcome::Starts => "Started the combo",
        PressOutcome::Queues => "Queued the next step",
        PressOutcome::IsBuffered => "Queued the next step: early, but buffered",
        PressOutcome::Fumbles => "Fumbled: before the chain window",
        PressOutcome::TooEarly => "Ignored: before the chain window",
        PressOutcome::TooLate => "Ignored: after the chain window",
        PressOutcome::DuringWindUp => "Ignored: still winding up",
        PressOutcome::DuringFinisher => "Ignored: the last step chains to nothing",
        PressOutcome::LockedOut => "Ignored: this swing was fumbled",
        PressOutcome::AlreadyQueued => "Ignored: the next step is already queued",
    }
}
