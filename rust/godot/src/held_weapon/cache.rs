//! One load for each path, however many hands ask for it at once.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::task::Poll;

use godot::classes::resource_loader::ThreadLoadStatus;
use godot::classes::{BaseMaterial3D, Material, ResourceLoader, StandardMaterial3D, Texture2D};
use godot::global::Error;
use godot::prelude::*;

/// A file that is loading or has loaded. Whoever waits for it holds it too, so clearing the cache
/// neither stops them nor is undone when they finish.
pub struct Load {
    path: GString,
    outcome: OnceCell<Option<Gd<Resource>>>,
    /// For a texture: the materials made with it, by the material that each replaces.
    materials: RefCell<HashMap<Option<InstanceId>, Gd<Material>>>,
}

thread_local! {
    static LOADS: RefCell<HashMap<String, Rc<Load>>> = RefCell::default();
}

/// Starts the load, unless it has been started and has not failed.
pub fn request(path: &str) -> Rc<Load> {
    let known = LOADS.with_borrow(|loads| loads.get(path).cloned());
    known.filter(|load| load.poll() != Poll::Ready(None)).unwrap_or_else(|| {
        let load = Rc::new(Load::start(path.into()));
        LOADS.with_borrow_mut(|loads| loads.insert(path.to_owned(), load.clone()));
        load
    })
}

pub fn holds(path: &str) -> bool {
    let known = LOADS.with_borrow(|loads| loads.get(path).cloned());
    known.is_some_and(|load| load.poll() != Poll::Ready(None))
}

pub fn clear() {
    LOADS.take();
}

impl Load {
    fn start(path: GString) -> Self {
        let mut loader = ResourceLoader::singleton();
        let outcome = if !loader.exists(&path) {
            OnceCell::from(None)
        } else if loader.has_cached(&path) || loader.load_threaded_request(&path) != Error::OK {
            OnceCell::from(loader.load(&path))
        } else {
            OnceCell::new()
        };
        Self { path, outcome, materials: RefCell::default() }
    }

    /// Ready with `None` if it failed.
    pub fn poll(&self) -> Poll<Option<Gd<Resource>>> {
        let mut loader = ResourceLoader::singleton();
        if self.outcome.get().is_none() {
            if loader.load_threaded_get_status(&self.path) == ThreadLoadStatus::IN_PROGRESS {
                return Poll::Pending;
            }
            _ = self.outcome.set(loader.load_threaded_get(&self.path));
        }
        Poll::Ready(self.outcome.get().cloned().flatten())
    }

    /// `original` with this texture, shared by every instance.
    pub fn material(
        &self,
        texture: &Gd<Texture2D>,
        original: Option<Gd<Material>>,
    ) -> Gd<Material> {
        let mut materials = self.materials.borrow_mut();
        let made = materials.entry(original.as_ref().map(Gd::instance_id)).or_insert_with(|| {
            let standard = original.and_then(|material| material.try_cast::<BaseMaterial3D>().ok());
            let mut material = standard.map_or_else(
                || StandardMaterial3D::new_gd().upcast(),
                |it| it.duplicate_resource(),
            );
            material.set_texture(godot::classes::base_material_3d::TextureParam::ALBEDO, texture);
            material.upcast()
        });
        made.clone()
    }
}

impl Drop for Load {
    /// Godot keeps a threaded load until someone collects it.
    fn drop(&mut self) {
        if self.outcome.get().is_none() {
            ResourceLoader::singleton().load_threaded_get(&self.path);
        }
    }
}
