//! Writes small ONNX files, so that these tests need no Python. The numbers are the fields of `onnx.proto`.

use holdem_engine::training::OBSERVATION_LEN;

pub const FLOAT: usize = 1;
pub const INT32: usize = 6;
pub const BOOL: usize = 9;

/// The fields of a `GraphProto`.
#[derive(Clone, Default)]
pub struct Graph(Vec<u8>);

impl Graph {
    /// With one input, `x`, for the observation.
    pub fn new() -> Self {
        Self::default().input("x", FLOAT, &[1, OBSERVATION_LEN])
    }

    /// Adds a value `y` that holds these scores, whatever `x` is.
    pub fn fixed_scores(self, scores: &[f32]) -> Self {
        let shape = [OBSERVATION_LEN, scores.len()];
        self.floats("w", &shape, &vec![0.0; shape.iter().product()])
            .floats("b", &[scores.len()], scores)
            .node("Gemm x w b", "y")
    }

    pub fn input(self, name: &str, data_type: usize, shape: &[usize]) -> Self {
        let dimensions: Vec<u8> = shape.iter().flat_map(|&size| bytes(1, number(1, size))).collect();
        let tensor_type = [number(1, data_type), bytes(2, dimensions)].concat();
        self.with(11, [bytes(1, name), bytes(2, bytes(1, tensor_type))].concat())
    }

    pub fn floats(self, name: &str, shape: &[usize], values: &[f32]) -> Self {
        self.tensor(
            name,
            FLOAT,
            shape,
            bytes(9, values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>()),
        )
    }

    pub fn integers(self, name: &str, values: impl IntoIterator<Item = i32>) -> Self {
        let data: Vec<u8> = values.into_iter().flat_map(i32::to_le_bytes).collect();
        self.tensor(name, INT32, &[data.len() / 4], bytes(9, data))
    }

    /// Floats that are at the start of the file `location`.
    pub fn side_floats(self, name: &str, shape: &[usize], location: &str) -> Self {
        let length = (4 * shape.iter().product::<usize>()).to_string();
        let entries = [("location", location), ("offset", "0"), ("length", &length)]
            .map(|(key, value)| bytes(13, [bytes(1, key), bytes(2, value)].concat()));
        self.tensor(name, FLOAT, shape, [entries.concat(), number(14, 1)].concat())
    }

    /// `call` is an operator, its inputs and its integer attributes, as in `Cast x to=1`.
    pub fn node(self, call: &str, output: &str) -> Self {
        let mut words = call.split(' ');
        let mut node = [bytes(4, words.next().unwrap()), bytes(2, output)].concat();
        for word in words {
            node.extend(match word.split_once('=') {
                Some((name, value)) => {
                    bytes(5, [bytes(1, name), number(3, value.parse().unwrap()), number(20, 2)].concat())
                }
                None => bytes(1, word),
            });
        }
        self.with(1, node)
    }

    /// The whole file.
    pub fn outputs(self, names: &[&str]) -> Vec<u8> {
        let graph = names.iter().fold(self, |graph, name| graph.with(12, bytes(1, name)));
        [number(1, 8), bytes(7, graph.0), bytes(8, number(2, 18))].concat()
    }

    fn tensor(self, name: &str, data_type: usize, shape: &[usize], data: Vec<u8>) -> Self {
        let dimensions = shape.iter().flat_map(|&size| number(1, size)).collect();
        self.with(5, [dimensions, number(2, data_type), bytes(8, name), data].concat())
    }

    fn with(mut self, field: usize, message: Vec<u8>) -> Self {
        self.0.extend(bytes(field, message));
        self
    }
}

fn number(field: usize, value: usize) -> Vec<u8> {
    [varint(field << 3), varint(value)].concat()
}

fn bytes(field: usize, value: impl AsRef<[u8]>) -> Vec<u8> {
    [&varint(field << 3 | 2), &varint(value.as_ref().len()), value.as_ref()].concat()
}

fn varint(value: usize) -> Vec<u8> {
    if value < 0x80 { vec![value as u8] } else { [vec![value as u8 | 0x80], varint(value >> 7)].concat() }
}
