//! Which bone a model goes on, and how it sits there.

use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::{BoneAttachment3D, MeshInstance3D, RetargetModifier3D, Skeleton3D};
use godot::prelude::*;
use tandem_core::Bone;

use crate::engine::{Listener, NodeRef, bone_names, descendants, elements, number, text};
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

/// The skeletons that a weapon may go on, best first. A skeleton that shows no mesh and drives
/// another through a RetargetModifier3D comes after that one.
pub fn skeletons_from(first: Gd<Skeleton3D>) -> Vec<Gd<Skeleton3D>> {
    let chain = std::iter::successors(Some(first), |source| {
        let is_shown = children::<MeshInstance3D>(source).any(|mesh| mesh.is_visible());
        let modifiers = children::<RetargetModifier3D>(source).filter(|_| !is_shown);
        modifiers.flat_map(|node| children::<Skeleton3D>(&node)).find(|target| target.is_visible())
    });
    chain.collect::<Vec<_>>().into_iter().rev().collect()
}

fn children<T: Inherits<Node>>(parent: &Node) -> impl Iterator<Item = Gd<T>> + use<T> {
    let children: Vec<_> = parent.get_children().iter_shared().collect();
    children.into_iter().filter_map(|child| child.try_cast().ok())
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

/// A node that keeps the bone's pose, to be added to the skeleton, and what moves it. In a release
/// export, a BoneAttachment3D prints an error whenever it leaves the tree (godotengine/godot#87804).
pub fn follower_of(skeleton: &mut Gd<Skeleton3D>, bone: &str) -> (Gd<Node3D>, Listener) {
    let mut follower = Node3D::new_alloc();
    follower.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
    let (own, carrier, bone) = (follower.instance_id(), skeleton.instance_id(), bone.to_owned());
    // This cannot be deferred, since a skeleton drops its modifiers' poses after the signal.
    let follow = move || {
        let skeleton = Gd::<Skeleton3D>::try_from_instance_id(carrier).ok()?;
        let index = skeleton.find_bone(&bone);
        let pose = (index >= 0).then(|| skeleton.get_bone_global_pose(index))?;
        Gd::<Node3D>::try_from_instance_id(own).ok().map(|mut own| own.set_transform(pose))
    };
    follow();
    (follower, Listener::new(skeleton, "skeleton_updated", move |_| follow().is_some()))
}

/// As [`follower_of`], for the editor, whose nodes must not call into a library that it may unload.
/// It replaces the one that the same `holder` made before the library was last rebuilt.
pub fn preview_follower(skeleton: &Skeleton3D, bone: &str, holder: InstanceId) -> Gd<Node3D> {
    let name = format!("TandemPreview{holder}");
    if let Some(earlier) = skeleton.get_node_or_null(&name) {
        earlier.free();
    }
    let mut follower = BoneAttachment3D::new_alloc();
    follower.set_name(&name);
    follower.set_bone_name(bone);
    follower.upcast()
}

/// The weapons that came with the model, fixed to that bone. What the user has hung there is not among them.
pub fn built_in_weapons(skeleton: &Skeleton3D, bone: &str) -> Vec<NodeRef<MeshInstance3D>> {
    let hands = children::<BoneAttachment3D>(skeleton).filter(|hand| hand.get_bone_name() == bone);
    let meshes = hands.flat_map(|hand| descendants(&hand)).filter_map(|node| node.try_cast().ok());
    let carried = meshes.filter(|mesh: &Gd<MeshInstance3D>| {
        mesh.get_owner() == skeleton.get_owner()
            && tuning().rig_names.is_carried(&mesh.get_name().to_string(), bone)
    });
    carried.map(|mesh| NodeRef::to(&mesh)).collect()
}
