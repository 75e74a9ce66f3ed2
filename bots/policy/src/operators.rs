//! The ONNX operators that a network may use. Each one adds to the size of every bot's module.

use std::collections::BTreeSet;

use rten::OpRegistry;
use rten_onnx::onnx::GraphProto;

use crate::Result;

macro_rules! operators {
    ($($name:ident)*) => {
        const NAMES: &[&str] = &["Constant", $(stringify!($name)),*];

        pub fn registry() -> OpRegistry {
            rten::op_registry!($($name),*)
        }
    };
}

// `docs/reference/networks.md` lists these.
operators! {
    Conv Einsum Gemm MatMul
    AveragePool GlobalAveragePool MaxPool
    BatchNormalization InstanceNormalization LayerNormalization LpNormalization
    Elu Gelu HardSigmoid HardSwish LeakyRelu LogSoftmax PRelu Relu Sigmoid Softmax Softplus Tanh
    Abs Add Ceil Clip Cos Div Erf Exp Floor Log Max Min Mod Mul Neg Pow Reciprocal Round Sign Sin Sqrt Sub Sum
    ArgMax ArgMin CumSum ReduceL2 ReduceLogSumExp ReduceMax ReduceMean ReduceMin ReduceProd ReduceSum
    And Equal Greater GreaterOrEqual If IsInf IsNaN Less LessOrEqual Not Or Where
    Cast CastLike Concat ConstantOfShape Expand Flatten Gather GatherElements GatherND Identity OneHot Pad
    Range Reshape ScatterElements ScatterND Shape Size Slice Split Squeeze Tile Transpose Trilu Unsqueeze
}

/// Names all the operators that are missing, where rten would stop at the first.
pub fn check(graph: &GraphProto) -> Result<()> {
    let mut missing = BTreeSet::new();
    add_missing(graph, &mut missing);
    if missing.is_empty() {
        return Ok(());
    }
    let advice = if missing.contains("Multinomial") {
        r#"; export scores or a deterministic action, and to sample, put choose = "sample" in policy.toml"#
    } else if missing.contains("Dropout") {
        "; export the model in evaluation mode, as after `model.eval()`"
    } else {
        ""
    };
    let noun = if missing.len() == 1 { "operator" } else { "operators" };
    let names = Vec::from_iter(missing).join(", ");
    Err(format!("the network uses the {noun} {names}, which the sandbox does not have{advice}"))
}

fn add_missing(graph: &GraphProto, missing: &mut BTreeSet<String>) {
    for node in &graph.node {
        let name = node.op_type.as_deref().unwrap_or_default();
        match node.domain.as_deref() {
            None | Some("" | "ai.onnx") => missing.extend((!NAMES.contains(&name)).then(|| name.to_owned())),
            Some(domain) => missing.extend([format!("{domain}.{name}")]),
        }
        for branch in node.attribute.iter().filter_map(|attribute| attribute.g.as_ref()) {
            add_missing(branch, missing);
        }
    }
}
