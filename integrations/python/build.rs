//! Lets a plain `cargo build` link on macOS, where the interpreter's symbols must be left undefined by name.

fn main() {
    println!("cargo::rerun-if-changed=../../examples");
    pyo3_build_config::add_extension_module_link_args();
}
