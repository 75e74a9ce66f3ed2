//! Which input of a network is the observation, and which the action mask.

use holdem_engine::training::{OBSERVATION_LEN, OBSERVATION_VERSION, Observation};
use rten::{DataType, Dimension, Model, NodeId, Value, ValueOrView, ValueType};
use rten_tensor::Tensor;

use crate::Result;

pub struct Inputs {
    observation: Input,
    mask: Option<Input>,
}

struct Input {
    id: NodeId,
    name: String,
    /// As the network declares it.
    shape: Vec<Dimension>,
    /// rten gives booleans and 64-bit integers as `Int32`.
    data_type: DataType,
}

impl Inputs {
    pub fn of(model: &Model, actions: usize) -> Result<Self> {
        let mut inputs: Vec<_> =
            model.input_ids().iter().map(|&id| Input::of(model, id)).collect::<Result<_>>()?;
        if !(1..=2).contains(&inputs.len()) {
            let names: Vec<_> = inputs.iter().map(|input| format!("`{}`", input.name)).collect();
            return Err(format!(
                "the network has {} inputs ({}), but must take only the observation and, if it wants, the action mask",
                names.len(),
                names.join(", ")
            ));
        }
        inputs.sort_by_key(|input| input.shape.last() != Some(&Dimension::Fixed(OBSERVATION_LEN)));
        let (observation, mask) = (inputs.remove(0), inputs.pop());
        observation
            .check_shape(OBSERVATION_LEN, &format!("version {OBSERVATION_VERSION} of the observation"))?;
        if observation.data_type != DataType::Float {
            return Err(format!("the network's input `{}` must take floats", observation.name));
        }
        if let Some(mask) = &mask {
            mask.check_shape(actions, "the action mask for the `bet_sizes` of policy.toml")?;
        }
        Ok(Self { observation, mask })
    }

    pub fn values(&self, observation: &Observation, mask: &[bool]) -> Vec<(NodeId, ValueOrView<'static>)> {
        let mask = self.mask.as_ref().map(|input| (input.id, input.mask_value(mask).into()));
        let observation = self.observation.value(observation.to_vec());
        [(self.observation.id, observation.into())].into_iter().chain(mask).collect()
    }
}

impl Input {
    fn of(model: &Model, id: NodeId) -> Result<Self> {
        let info = model.node_info(id).expect("an input is a node");
        let name = info.name().unwrap_or_default().to_owned();
        let Some(ValueType::Tensor(data_type)) = info.dtype() else {
            return Err(format!("the network's input `{name}` has a type that the sandbox does not have"));
        };
        let unknown = |name: &str| Dimension::Symbolic(name.into());
        let shape = info.shape().unwrap_or_else(|| vec![unknown("batch"), unknown("length")]);
        Ok(Self { id, name, shape, data_type })
    }

    fn check_shape(&self, len: usize, meaning: &str) -> Result<()> {
        let allows =
            |dimension: &Dimension, size| !matches!(*dimension, Dimension::Fixed(fixed) if fixed != size);
        match &self.shape[..] {
            [row] if allows(row, len) => return Ok(()),
            [batch, row] if allows(batch, 1) && allows(row, len) => return Ok(()),
            _ => {}
        }
        let sizes = self.shape.iter().map(|dimension| match dimension {
            Dimension::Fixed(size) => size.to_string(),
            Dimension::Symbolic(name) => name.clone(),
        });
        Err(format!(
            "the network's input `{}` has the shape [{}], but {meaning} has the shape [1, {len}]",
            self.name,
            sizes.collect::<Vec<_>>().join(", ")
        ))
    }

    fn mask_value(&self, mask: &[bool]) -> Value {
        let flags = mask.iter().copied();
        match self.data_type {
            DataType::Float => self.value(flags.map(f32::from).collect()),
            DataType::Int8 => self.value(flags.map(i8::from).collect()),
            DataType::UInt8 => self.value(flags.map(u8::from).collect()),
            _ => self.value(flags.map(i32::from).collect()),
        }
    }

    fn value<T>(&self, row: Vec<T>) -> Value
    where
        Value: From<Tensor<T>>,
    {
        let batched = [1, row.len()];
        Tensor::from_data(&batched[batched.len() - self.shape.len()..], row).into()
    }
}
