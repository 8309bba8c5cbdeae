//! Making `.ron` files resources, so that the editor lists them and exports them.
//!
//! An import plugin would not do: a project's first headless export runs none.

use std::sync::{Mutex, PoisonError};

use godot::classes::file_access::ModeFlags;
use godot::classes::{
    FileAccess, IResourceFormatLoader, IResourceFormatSaver, ResourceFormatLoader,
    ResourceFormatSaver, ResourceLoader, ResourceSaver,
};
use godot::global::Error;
use godot::prelude::*;

use super::ron_file::TandemData;
use crate::data::folder::read_text;

const EXTENSION: &str = "ron";
const CLASS: &str = "TandemData";

static REGISTERED: Mutex<Option<(InstanceId, InstanceId)>> = Mutex::new(None);

pub fn register() {
    let (loader, saver) = (TandemDataLoader::new_gd(), TandemDataSaver::new_gd());
    ResourceLoader::singleton().add_resource_format_loader(&loader);
    ResourceSaver::singleton().add_resource_format_saver(&saver);
    *REGISTERED.lock().unwrap_or_else(PoisonError::into_inner) =
        Some((loader.instance_id(), saver.instance_id()));
}

pub fn unregister() -> Option<()> {
    let (loader, saver) = REGISTERED.lock().unwrap_or_else(PoisonError::into_inner).take()?;
    let loader = Gd::<TandemDataLoader>::try_from_instance_id(loader).ok()?;
    let saver = Gd::<TandemDataSaver>::try_from_instance_id(saver).ok()?;
    ResourceLoader::singleton().remove_resource_format_loader(&loader);
    ResourceSaver::singleton().remove_resource_format_saver(&saver);
    Some(())
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = ResourceFormatLoader)]
struct TandemDataLoader {
    base: Base<ResourceFormatLoader>,
}

#[godot_api]
impl IResourceFormatLoader for TandemDataLoader {
    fn get_recognized_extensions(&self) -> PackedStringArray {
        [EXTENSION.into()].into()
    }

    fn handles_type(&self, class: StringName) -> bool {
        class == CLASS || class == "Resource"
    }

    fn get_resource_type(&self, path: GString) -> GString {
        if path.get_extension().to_lower() == EXTENSION { CLASS.into() } else { GString::new() }
    }

    /// Faulty RON loads too, so that it can be mended in the inspector.
    fn load(&self, path: GString, _original: GString, _threads: bool, _cache: i32) -> Variant {
        match read_text(&path.to_string()) {
            Ok(text) => {
                let mut data = TandemData::new_gd();
                data.bind_mut().text = text.as_str().into();
                data.to_variant()
            }
            Err(error) => {
                godot_error!("Tandem: {error}.");
                Error::ERR_FILE_CORRUPT.to_variant()
            }
        }
    }
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = ResourceFormatSaver)]
struct TandemDataSaver {
    base: Base<ResourceFormatSaver>,
}

#[godot_api]
impl IResourceFormatSaver for TandemDataSaver {
    fn recognize(&self, resource: Option<Gd<Resource>>) -> bool {
        resource.is_some_and(|resource| resource.try_cast::<TandemData>().is_ok())
    }

    fn get_recognized_extensions(&self, resource: Option<Gd<Resource>>) -> PackedStringArray {
        self.recognize(resource).then(|| GString::from(EXTENSION)).into_iter().collect()
    }

    fn save(&mut self, resource: Option<Gd<Resource>>, path: GString, _flags: u32) -> Error {
        let Some(data) = resource.and_then(|resource| resource.try_cast::<TandemData>().ok())
        else {
            return Error::ERR_INVALID_PARAMETER;
        };
        match FileAccess::open(&path, ModeFlags::WRITE) {
            Some(mut file) => {
                if file.store_string(&data.bind().text) {
                    Error::OK
                } else {
                    Error::ERR_FILE_CANT_WRITE
                }
            }
            None => FileAccess::get_open_error(),
        }
    }
}
