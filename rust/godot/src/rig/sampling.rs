//! Reading bones' poses from a clip's tracks, without playing it.

use godot::classes::animation::TrackType;
use godot::classes::{Animation, Skeleton3D};
use godot::prelude::*;
use tandem_core::Bone;

use crate::engine::{bone_names, find_part, transform_within};
use crate::tuning;

/// A section of a clip, with the skeleton that it moves.
pub struct Sampler {
    pub animation: Gd<Animation>,
    /// From and to, in the clip's own seconds.
    pub section: (f64, f64),
    pub skeleton: Gd<Skeleton3D>,
    /// The scene that the clip's tracks start from.
    root: Gd<Node>,
}

/// The index of a bone's position, rotation and scale tracks.
type BoneTracks = [Option<i32>; 3];

impl Sampler {
    /// `None` if the scene has no skeleton.
    pub fn new(animation: Gd<Animation>, section: (f64, f64), root: Gd<Node>) -> Option<Self> {
        let skeleton = root.clone().try_cast().ok().or_else(|| find_part(&root))?;
        Some(Self { animation, section, skeleton, root })
    }

    pub fn find_bone(&self, bone: Bone) -> Option<i32> {
        let bones = bone_names(&self.skeleton);
        let names: Vec<&str> = bones.iter().map(String::as_str).collect();
        tuning().rig_names.guess_bone(bone, &names).map(|index| index as i32)
    }

    /// Turns the skeleton's space so that +Y is up, since exporters often leave it lying down.
    pub fn upright(&self) -> Transform3D {
        let basis = transform_within(&self.skeleton.clone().upcast(), &self.root).basis;
        let axes = basis.to_cols().map(Vector3::normalized_or_zero);
        Transform3D::from_cols(axes[0], axes[1], axes[2], Vector3::ZERO)
    }

    /// The bone's pose at each of the times, in the skeleton's upright space.
    pub fn path(&self, bone: i32, times: &[f64]) -> Vec<Transform3D> {
        let parent_of =
            |&bone: &i32| Some(self.skeleton.get_bone_parent(bone)).filter(|&it| it >= 0);
        let mut path = vec![Transform3D::IDENTITY; times.len()];
        let (tracks, upright) = (self.tracks(), self.upright());
        for bone in std::iter::successors(Some(bone), parent_of) {
            for (pose, &time) in path.iter_mut().zip(times) {
                *pose = self.local_pose(bone, tracks[bone as usize], time) * *pose;
            }
        }
        path.into_iter().map(|pose| upright * pose).collect()
    }

    /// Every bone's pose, relative to its parent, at that fraction of the section.
    #[cfg(feature = "editor")]
    pub fn local_poses(&self, fraction: f64) -> Array<Transform3D> {
        let time = self.section.0 + (self.section.1 - self.section.0) * fraction;
        (0..).zip(self.tracks()).map(|(bone, tracks)| self.local_pose(bone, tracks, time)).collect()
    }

    /// What has no track stays as it is at rest.
    fn local_pose(&self, bone: i32, tracks: BoneTracks, time: f64) -> Transform3D {
        let (clip, [position, rotation, scale]) = (&self.animation, tracks);
        let mut pose = self.skeleton.get_bone_rest(bone);
        if let Some(track) = position {
            pose.origin =
                clip.position_track_interpolate(track, time) * self.skeleton.get_motion_scale();
        }
        let scale = scale.map(|track| clip.scale_track_interpolate(track, time));
        let scale = Basis::from_scale(scale.unwrap_or_else(|| pose.basis.get_scale()));
        let turn = rotation.map(|track| clip.rotation_track_interpolate(track, time));
        let turn = turn.filter(|turn| turn.is_normalized()).map(Basis::from_quaternion);
        let [x, y, z] = pose.basis.to_cols().map(Vector3::normalized_or_zero);
        Transform3D::new(turn.unwrap_or(Basis::from_cols(x, y, z)) * scale, pose.origin)
    }

    /// By bone.
    fn tracks(&self) -> Vec<BoneTracks> {
        let clip = &self.animation;
        let kinds = [TrackType::POSITION_3D, TrackType::ROTATION_3D, TrackType::SCALE_3D];
        let mut tracks = vec![BoneTracks::default(); self.skeleton.get_bone_count() as usize];
        for track in (0..clip.get_track_count()).filter(|&track| clip.track_is_enabled(track)) {
            let path = clip.track_get_path(track);
            let name = (path.get_subname_count() > 0).then(|| path.get_concatenated_subnames());
            let bone = name.map_or(-1, |name| self.skeleton.find_bone(&GString::from(&name)));
            if let Some(kind) = kinds.iter().position(|&kind| kind == clip.track_get_type(track))
                && let Ok(bone) = usize::try_from(bone)
                && clip.track_get_key_count(track) > 0
            {
                tracks[bone][kind] = Some(track);
            }
        }
        tracks
    }
}
