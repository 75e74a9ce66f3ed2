//! A network that is known to take an observation, and to give scores or an action.

use holdem_engine::training::{OBSERVATION_LEN, Observation};
use rten::{Model, NodeId, Value};
use rten_tensor::{AsView, Layout};

use crate::Result;
use crate::inputs::Inputs;
use crate::model;
use crate::settings::{Choose, Settings};

pub struct Network {
    model: Model,
    inputs: Inputs,
    output: NodeId,
    gives_probabilities: bool,
}

pub enum Prediction {
    /// A logit or a value for each action.
    Scores(Vec<f32>),
    /// The number of an action.
    Action(i32),
}

impl Network {
    /// Runs the network once, since a file need not declare the shapes of its outputs.
    pub fn load(settings: &Settings) -> Result<Self> {
        let actions = settings.menu.len();
        let model = model::load()?;
        let inputs = Inputs::of(&model, actions)?;
        let (observation, mask) = ([0.0; OBSERVATION_LEN], vec![true; actions]);
        let values =
            model.run(inputs.values(&observation, &mask), model.output_ids(), None).map_err(cannot_run)?;
        let name_of = |id| model.node_info(id).and_then(|info| info.name()).unwrap_or_default();
        let outputs: Vec<_> = model.output_ids().iter().map(|&id| name_of(id)).zip(values).collect();
        let place = find_output(&outputs, settings)?;
        let gives_probabilities = settings.choose == Choose::Sample && is_distribution(&outputs[place].1);
        let network = Self { output: model.output_ids()[place], model, inputs, gives_probabilities };
        // rten plans each set of outputs on first use. A game would pay for that.
        network.predict(&observation, &mask)?;
        Ok(network)
    }

    pub fn predict(&self, observation: &Observation, mask: &[bool]) -> Result<Prediction> {
        let inputs = self.inputs.values(observation, mask);
        match self.model.run_n(inputs, [self.output], None).map_err(cannot_run)? {
            [Value::FloatTensor(scores)] if scores.len() == mask.len() => {
                let mut scores = scores.into_data();
                if self.gives_probabilities {
                    scores.iter_mut().for_each(|score| *score = score.ln());
                }
                Ok(Prediction::Scores(scores))
            }
            [Value::Int32Tensor(action)] if action.len() == 1 => {
                Ok(Prediction::Action(action.into_data()[0]))
            }
            [other] => Err(format!("the network's output has changed its shape to {:?}", other.shape())),
        }
    }
}

/// The place of the first output that a bot can play from. Others, such as a value head, are never computed.
fn find_output(outputs: &[(&str, Value)], settings: &Settings) -> Result<usize> {
    let actions = settings.menu.len();
    let is_scores = |value: &Value| matches!(value, Value::FloatTensor(_)) && value.len() == actions;
    let is_action = |value: &Value| matches!(value, Value::Int32Tensor(_)) && value.len() == 1;
    let is_usable = |value| is_scores(value) || (is_action(value) && settings.choose == Choose::Best);
    if let Some(place) = outputs.iter().position(|(_, value)| is_usable(value)) {
        return Ok(place);
    }
    if let Some((name, _)) = outputs.iter().find(|(_, value)| is_action(value)) {
        return Err(format!(
            r#"the network's output `{name}` is one action, but choose = "sample" in policy.toml needs a score for each"#
        ));
    }
    let shapes: Vec<_> =
        outputs.iter().map(|(name, value)| format!("; `{name}` has the shape {:?}", value.shape())).collect();
    Err(format!(
        "the network needs an output of {actions} floats, one for each action: fold, call, and the `bet_sizes` of \
         policy.toml, which are [{}]{}",
        settings.menu.sizes().iter().map(ToString::to_string).collect::<Vec<_>>().join(", "),
        shapes.concat()
    ))
}

/// Logits all but never pass this test, and it finds a `Softmax` whatever has been done to its shape.
fn is_distribution(scores: &Value) -> bool {
    let Value::FloatTensor(scores) = scores else { return false };
    scores.iter().all(|&score| score >= 0.0) && (scores.iter().sum::<f32>() - 1.0).abs() < 1e-5
}

fn cannot_run(cause: rten::RunError) -> String {
    format!("the network cannot be run: {cause}")
}
