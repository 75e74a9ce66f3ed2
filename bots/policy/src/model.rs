//! From the bot's ONNX file and its side files to a model that rten can run.

use std::collections::BTreeSet;
use std::path::{Component, Path};

use rten::{Model, ModelOptions};
use rten_onnx::onnx::{GraphProto, ModelProto};

use crate::{Result, host, operators};

/// The arena gives the network this name, whatever its author called it.
const FILE: &str = "policy.onnx";

pub fn load() -> Result<Model> {
    let file = host::read_file(FILE).ok_or("there is no network")?;
    let graph = ModelProto::parse_buf(&file).ok().and_then(|model| model.graph);
    let graph = graph.ok_or("the network is not an ONNX file, or is cut short")?;
    operators::check(&graph)?;
    let mut options = ModelOptions::with_ops(operators::registry());
    for name in side_files(&graph) {
        options.external_data(name, read_side_file(name)?);
    }
    // It has a copy of the weights, and rten is about to make another.
    drop(graph);
    options.load(file).map_err(|cause| format!("the network cannot be loaded: {cause}"))
}

/// The files that the network keeps weights in.
fn side_files(graph: &GraphProto) -> BTreeSet<&str> {
    let attributes = || graph.node.iter().flat_map(|node| &node.attribute);
    let tensors = graph.initializer.iter().chain(attributes().filter_map(|attribute| attribute.t.as_ref()));
    let entries = tensors.flat_map(|tensor| &tensor.external_data);
    let locations = entries.filter(|entry| entry.key.as_deref() == Some("location"));
    let in_branches = attributes().filter_map(|attribute| attribute.g.as_ref()).flat_map(side_files);
    locations.filter_map(|entry| entry.value.as_deref()).chain(in_branches).collect()
}

fn read_side_file(name: &str) -> Result<Vec<u8>> {
    let refuse = |problem| format!("the network keeps its weights in `{name}`, {problem}");
    let parts: Vec<_> = Path::new(name).components().collect();
    if !matches!(parts[..], [Component::Normal(_)]) || name.contains('\\') {
        return Err(refuse("but a side file must be in the same folder as the network"));
    }
    if !name.ends_with(".data") && !name.ends_with(".onnx_data") {
        return Err(refuse("but the name of a side file must end in .data"));
    }
    host::read_file(name).ok_or_else(|| {
        refuse("which is missing; put it into one folder with the network, and call the network policy.onnx")
    })
}
