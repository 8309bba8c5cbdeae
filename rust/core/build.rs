//! Cargo cannot see by itself that a file was added to `data/`.

fn main() {
    println!("cargo::rerun-if-changed=data");
}
