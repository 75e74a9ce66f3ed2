//! A run's hands, seats or decisions as Arrow data. They are the rows of `arena export`, with types.

use std::io::{self, BufWriter, Read};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::thread;

use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{
    ArrayRef, BooleanArray, Float64Array, Int64Array, RecordBatch, RecordBatchIterator, StringArray,
};
use arrow_schema::{DataType, Field, Schema, SchemaRef};
use csv::StringRecord;
use holdem_runner::error::{Error, Result};
use holdem_runner::export::{Export, ExportError, Format};
use holdem_runner::saved::SavedRun;
use holdem_runner::text::counted;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::job::Job;
use crate::operations::without_gil;

/// A column's text in one batch must stay under 2 GiB, and a hand's actions can reach 200 KB.
const BATCH_ROWS: usize = 8_192;

#[pyclass(frozen, module = "holdem_arena._native")]
pub struct ArrowTable {
    schema: SchemaRef,
    batches: Vec<RecordBatch>,
}

#[pymethods]
impl ArrowTable {
    #[getter]
    fn columns(&self) -> Vec<String> {
        self.schema.fields().iter().map(|field| field.name().clone()).collect()
    }

    fn __len__(&self) -> usize {
        self.batches.iter().map(RecordBatch::num_rows).sum()
    }

    fn stream<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        let batches = RecordBatchIterator::new(self.batches.clone().into_iter().map(Ok), self.schema.clone());
        PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(Box::new(batches)), c"arrow_array_stream")
    }
}

#[pyfunction]
pub fn read_table(py: Python<'_>, job: &Job, folder: PathBuf, name: &str) -> PyResult<ArrowTable> {
    let format = match name {
        "hands" => Format::Hands,
        "seats" => Format::Seats,
        _ => Format::Decisions,
    };
    without_gil(py, || {
        let run = SavedRun::open(&folder)?;
        let (reader, writer) = io::pipe().map_err(Error::host)?;
        thread::scope(|scope| {
            let table = scope.spawn(|| read_csv(reader, format, job));
            let written = Export::open(&run)?.write(format, None, &mut BufWriter::new(writer));
            let table = table.join().expect("reading does not panic");
            // Writing fails only if reading has, which then tells why.
            if let Err(ExportError::Reading(error)) = written { Err(error) } else { table }
        })
    })
}

fn read_csv(csv: impl Read, format: Format, job: &Job) -> Result<ArrowTable> {
    let mut reader = csv::Reader::from_reader(csv);
    let fields = reader
        .headers()
        .map_err(Error::host)?
        .iter()
        .map(|name| Field::new(name, type_of(format, name), true));
    let mut table =
        ArrowTable { schema: Schema::new(fields.collect::<Vec<_>>()).into(), batches: Vec::new() };
    loop {
        job.token.check()?;
        let rows: Vec<_> =
            reader.records().take(BATCH_ROWS).collect::<Result<_, _>>().map_err(Error::host)?;
        if rows.is_empty() {
            return Ok(table);
        }
        let columns =
            table.schema.fields().iter().enumerate().map(|(index, field)| column(&rows, index, field));
        table
            .batches
            .push(RecordBatch::try_new(table.schema.clone(), columns.collect()).map_err(Error::host)?);
        job.show(format!("{} read", counted(table.__len__() as u64, "row")));
    }
}

fn column(rows: &[StringRecord], index: usize, field: &Field) -> ArrayRef {
    fn parsed<T: FromStr>(cell: &str) -> Option<T> {
        (!cell.is_empty()).then(|| cell.parse().ok().expect("the export wrote the column's type"))
    }
    let cells = rows.iter().map(|row| &row[index]);
    match field.data_type() {
        DataType::Int64 => Arc::new(Int64Array::from_iter(cells.map(parsed::<i64>))),
        DataType::Float64 => Arc::new(Float64Array::from_iter(cells.map(parsed::<f64>))),
        DataType::Boolean => {
            Arc::new(BooleanArray::from_iter(cells.map(|cell| Some(matches!(cell, "true" | "1")))))
        }
        _ => Arc::new(StringArray::from_iter_values(cells)),
    }
}

/// Nothing is guessed from the cells, since a player's name or a deal's seed may look like a number.
fn type_of(format: Format, column: &str) -> DataType {
    match column {
        // In `hands` these are lists, with `|` between the items.
        "players" | "shown" if format == Format::Hands => DataType::Utf8,
        "game" | "table" | "round" | "step" | "player_number" | "seat" | "players" => DataType::Int64,
        "small_blind" | "big_blind" | "ante" | "big_blind_ante" => DataType::Int64,
        "stack_before" | "pot" | "to_call" | "amount" | "net" => DataType::Int64,
        "net_bb" | "pot_share" | "equity" => DataType::Float64,
        "dead_small_blind" | "vpip" | "pfr" | "saw_flop" | "showdown" | "shown" | "all_in" => {
            DataType::Boolean
        }
        _ => DataType::Utf8,
    }
}
