//! Which bone a model goes on, and how it sits there.

use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::{BoneAttachment3D, MeshInstance3D, Skeleton3D};
use godot::prelude::*;
use tandem_core::Bone;

use crate::engine::{NodeRef, bone_names, descendants, elements, number, text};
use crate::tuning;

/// What a model says of itself in its glTF extras, as Hyperscape's weapons do.
#[derive(Default)]
pub struct Grip {
    pub bone: Option<String>,
    pub transform: Transform3D,
}

impl Grip {
    pub fn of(model: &Gd<Node3D>) -> Self {
        // Godot's importer puts a root of its own above the file's.
        let mut firsts = std::iter::successors(Some(model.clone().upcast::<Node>()), |node| {
            node.get_children().front()
        })
        .take(3);
        let Some(extras) = firsts.find_map(|node| {
            let extras = node.has_meta("extras").then(|| node.get_meta("extras"))?;
            extras.try_to::<AnyDictionary>().ok()?.get("hyperscape")?.try_to::<AnyDictionary>().ok()
        }) else {
            return Self::default();
        };
        let is_current = extras.get("version").as_ref().and_then(number) == Some(2.0);
        let matrix =
            extras.get("relativeMatrix").filter(|_| is_current).as_ref().and_then(column_major);
        Self {
            bone: extras.get("vrmBoneName").as_ref().and_then(text),
            transform: matrix.unwrap_or_default(),
        }
    }
}

fn column_major(value: &Variant) -> Option<Transform3D> {
    let cells: Vec<f32> =
        elements(value)?.iter().map(|cell| Some(number(cell)? as f32)).collect::<Option<_>>()?;
    let column =
        |index: usize| Vector3::new(cells[index * 4], cells[index * 4 + 1], cells[index * 4 + 2]);
    (cells.len() == 16).then(|| Transform3D::from_cols(column(0), column(1), column(2), column(3)))
}

/// The bone of that name. `rightHand` and `leftHand` stand for whatever the skeleton calls them.
pub fn find_bone(skeleton: &Skeleton3D, name: &str) -> Option<String> {
    let mut bones = bone_names(skeleton);
    let names: Vec<&str> = bones.iter().map(String::as_str).collect();
    let guess = |bone| tuning().rig_names.guess_bone(bone, &names);
    let index = names.iter().position(|bone| *bone == name).or_else(|| match name {
        "rightHand" => guess(Bone::RightHand),
        "leftHand" => guess(Bone::LeftHand),
        _ => names.iter().position(|bone| tandem_core::same_bone(bone, name)),
    });
    Some(bones.swap_remove(index?))
}

/// A node that keeps the bone's pose, to be added to the skeleton. In a release export, a
/// BoneAttachment3D prints an error whenever it leaves the tree (godotengine/godot#87804).
pub fn follower_of(skeleton: &mut Gd<Skeleton3D>, bone: &str) -> Gd<Node3D> {
    let mut follower = Node3D::new_alloc();
    follower.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
    let (own, carrier, bone) = (NodeRef::to(&follower), NodeRef::to(skeleton), GString::from(bone));
    let follow = move || {
        let skeleton = carrier.get()?;
        let index = skeleton.find_bone(&bone);
        let pose = (index >= 0).then(|| skeleton.get_bone_global_pose(index))?;
        own.get().map(|mut own| own.set_transform(pose))
    };
    follow();
    let on_update = Callable::from_linked_fn("follow_bone", &follower, move |_| _ = follow());
    skeleton.connect("skeleton_updated", &on_update);
    follower
}

/// The weapons that came with the model, fixed to that bone. What the user has hung there is not among them.
pub fn built_in_weapons(skeleton: &Skeleton3D, bone: &str) -> Vec<NodeRef<MeshInstance3D>> {
    let attachments = skeleton.get_children();
    let attachments = attachments.iter_shared().filter_map(|child| child.try_cast().ok());
    let hands = attachments.filter(|hand: &Gd<BoneAttachment3D>| hand.get_bone_name() == bone);
    let meshes = hands.flat_map(|hand| descendants(&hand)).filter_map(|node| node.try_cast().ok());
    let carried = meshes.filter(|mesh: &Gd<MeshInstance3D>| {
        mesh.get_owner() == skeleton.get_owner()
            && tuning().rig_names.is_carried(&mesh.get_name().to_string(), bone)
    });
    carried.map(|mesh| NodeRef::to(&mesh)).collect()
}
