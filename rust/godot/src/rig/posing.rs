//! Posing the model in the editor. The pose is a modifier's, so the skeleton's own never changes.

use godot::classes::node::InternalMode;
use godot::classes::{Skeleton3D, SkeletonModifier3D};
use godot::prelude::*;
use tandem_core::melee::Move;

use super::TandemRig;
use crate::engine::find_part;

/// Found by name, since a rebuild of the library makes the rig forget its fields.
const MODIFIER: &str = "TandemPose";
const POSES: &str = "poses";

#[godot_api(secondary)]
impl TandemRig {
    // Puts the model back as it was.
    #[func]
    pub(super) fn _end_pose(&mut self) {
        self.show_pose(false);
        if let Some(mut modifier) = self.pose_modifier() {
            modifier.set_name("Ended");
            modifier.queue_free();
        }
    }

    #[func]
    fn _apply_pose(modifier: Gd<SkeletonModifier3D>) {
        let poses = modifier.get_meta(POSES).try_to::<Array<Transform3D>>().unwrap_or_default();
        if let Some(mut skeleton) = modifier.get_skeleton() {
            for (bone, pose) in (0..skeleton.get_bone_count()).zip(poses.iter_shared()) {
                skeleton.set_bone_pose(bone, pose);
            }
        }
    }
}

impl TandemRig {
    /// Shows that fraction of the clip that a move would play. False if there is none, or no skeleton.
    pub fn pose(&mut self, step: u32, action: &Move, fraction: f64) -> bool {
        let sampler = self.preview_swing(step, action).and_then(|preview| preview.sampler);
        let Some(sampler) = sampler.filter(|_| fraction.is_finite()) else {
            self._end_pose();
            return false;
        };
        let mut skeleton = sampler.skeleton.clone();
        let mut modifier = modifier_of(&skeleton).unwrap_or_else(|| {
            let mut modifier = SkeletonModifier3D::new_alloc();
            modifier.set_name(MODIFIER);
            let apply = Callable::from_class_static("TandemRig", "_apply_pose");
            let apply = apply.bind(vslice![modifier]);
            modifier.connect("modification_processed", &apply);
            // In front, it would shift the indices that a scene saves for the other children.
            skeleton.add_child_ex(&modifier).internal(InternalMode::BACK).done();
            modifier
        });
        modifier.set_meta(POSES, &sampler.local_poses(fraction.clamp(0.0, 1.0)).to_variant());
        self.show_pose(true);
        true
    }

    /// Updates the skeleton at once, since a scene saves where its bone attachments are.
    pub(super) fn show_pose(&mut self, is_shown: bool) -> Option<()> {
        let mut modifier = self.pose_modifier()?;
        let mut skeleton = modifier.get_skeleton().filter(|it| it.get_bone_count() > 0)?;
        let _reentrant = self.base_mut();
        modifier.set_active(is_shown);
        // A skeleton tells its attachments only if a pose has been set.
        let position = skeleton.get_bone_pose_position(0);
        skeleton.set_bone_pose_position(0, position);
        skeleton.notify(godot::classes::notify::Skeleton3DNotification::UPDATE_SKELETON);
        Some(())
    }

    fn pose_modifier(&self) -> Option<Gd<SkeletonModifier3D>> {
        let root = self.preview_root()?;
        modifier_of(&root.clone().try_cast().ok().or_else(|| find_part(&root))?)
    }
}

fn modifier_of(skeleton: &Gd<Skeleton3D>) -> Option<Gd<SkeletonModifier3D>> {
    skeleton.try_get_node_as(MODIFIER)
}
