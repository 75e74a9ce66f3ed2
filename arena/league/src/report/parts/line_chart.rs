//! A line chart in SVG. Places are in percent, so it fits any width and its text keeps its size.

use std::fmt::Write;

use askama::Template;

use super::Link;
use crate::report::number_format::short;

/// So many lines can be told apart by their dashes and numbers. The rest are grey.
const NAMED: usize = 6;
/// As in `charts.css`. They share no factor, so 60 styles in a row all differ.
const COLOURS: usize = 12;
const DASHES: usize = 5;
/// Between the numbers at the lines' ends, in percent of the height.
const LABEL_GAP: f64 = 7.5;

#[derive(Default)]
pub(in crate::report) struct Line {
    pub name: Link,
    /// Chooses its colour and dashes. A bot has the same in every chart.
    pub style: usize,
    pub points: Vec<(f64, f64)>,
    /// The low and the high at each point, if they are to be drawn.
    pub band: Vec<(f64, f64)>,
    /// Whether it ends in a cross.
    pub is_knocked_out: bool,
}

#[derive(Template)]
#[template(path = "lines.html")]
pub(in crate::report) struct LineChart {
    x_title: &'static str,
    y_title: String,
    x_ticks: Vec<Tick>,
    y_ticks: Vec<Tick>,
    strokes: Vec<ChartSeries>,
}

struct Tick {
    at: String,
    label: String,
}

struct ChartSeries {
    /// From 1, for a named line.
    number: Option<usize>,
    class: String,
    name: Link,
    points: String,
    band: String,
    end: (f64, f64),
    label_y: f64,
    is_knocked_out: bool,
}

struct Axis {
    least: f64,
    most: f64,
    step: f64,
}

impl LineChart {
    /// The first lines are named. `x` counts whole things.
    pub fn new(x_title: &'static str, y_title: impl Into<String>, lines: Vec<Line>) -> Self {
        let heights: Vec<f64> = lines.iter().flat_map(|line| &line.points).map(|&(_, y)| y).collect();
        Self::showing(&heights, x_title, y_title, lines)
    }

    /// The chart has room for zero and these `heights`, and cuts off what lies beyond.
    pub fn showing(
        heights: &[f64],
        x_title: &'static str,
        y_title: impl Into<String>,
        mut lines: Vec<Line>,
    ) -> Self {
        lines.retain(|line| !line.points.is_empty());
        let across = Axis::over(lines.iter().flat_map(|line| &line.points).map(|&(x, _)| x), 1.0);
        let up = Axis::over(heights.iter().copied().chain([0.0]), 0.001).rounded_out();
        let place = |(x, y): (f64, f64)| (across.percent(x), 100.0 - up.percent(y));
        let listed = |points: &mut dyn Iterator<Item = (f64, f64)>| {
            points.map(place).fold(String::new(), |mut text, (x, y)| {
                let _ = write!(text, "{},{} ", (10.0 * x).round() as i16, (10.0 * y).round() as i16);
                text
            })
        };
        let stroke = |(index, line): (usize, Line)| {
            let edges =
                line.points.iter().zip(&line.band).map(|(&(x, _), &(low, high))| [(x, low), (x, high)]);
            let band =
                listed(&mut edges.clone().map(|[low, _]| low).chain(edges.rev().map(|[_, high]| high)));
            let end = place(line.points[line.points.len() - 1]);
            ChartSeries {
                number: (index < NAMED).then_some(index + 1),
                class: match index < NAMED {
                    true => format!("colour{} dashes{}", line.style % COLOURS, line.style % DASHES),
                    false => "unnamed".to_owned(),
                },
                points: listed(&mut line.points.iter().copied()),
                band,
                end,
                label_y: end.1,
                is_knocked_out: line.is_knocked_out,
                name: line.name,
            }
        };
        let mut strokes: Vec<ChartSeries> = lines.into_iter().enumerate().map(stroke).collect();
        spread_labels(&mut strokes);
        Self {
            x_title,
            y_title: y_title.into(),
            x_ticks: across.ticks(|at| at),
            y_ticks: up.ticks(|at| 100.0 - at),
            strokes,
        }
    }

    fn unnamed(&self) -> usize {
        self.strokes.len().saturating_sub(NAMED)
    }
}

/// Lifts each label clear of those below it, and then pushes them all back under the top.
fn spread_labels(strokes: &mut [ChartSeries]) {
    let mut named: Vec<&mut ChartSeries> = strokes.iter_mut().take(NAMED).collect();
    named.sort_by(|a, b| b.label_y.total_cmp(&a.label_y).then(b.number.cmp(&a.number)));
    let mut settled: Vec<(f64, f64)> = Vec::new();
    for stroke in &mut named {
        stroke.label_y -= if stroke.is_knocked_out { LABEL_GAP } else { 0.0 };
        for &(x, y) in &settled {
            if (x - stroke.end.0).abs() < LABEL_GAP {
                stroke.label_y = stroke.label_y.min(y - LABEL_GAP);
            }
        }
        settled.push((stroke.end.0, stroke.label_y));
    }
    let mut ceiling = 0.0;
    for stroke in named.into_iter().rev() {
        stroke.label_y = stroke.label_y.max(ceiling);
        ceiling += LABEL_GAP;
    }
}

impl Axis {
    fn over(values: impl Iterator<Item = f64>, least_step: f64) -> Self {
        let ends = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (least, most) = ends.unwrap_or_default();
        let most = if most > least { most } else { least + 1.0 };
        let rough = ((most - least) / 6.0).max(least_step);
        let power = libm::pow(10.0, libm::log10(rough).floor());
        let step = [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&step| step >= rough);
        Self { least, most, step: step.unwrap_or(10.0 * power) }
    }

    fn rounded_out(self) -> Self {
        let Self { least, most, step } = self;
        Self { least: (least / step).floor() * step, most: (most / step).ceil() * step, step }
    }

    fn percent(&self, value: f64) -> f64 {
        100.0 * (value - self.least) / (self.most - self.least)
    }

    fn ticks(&self, place: fn(f64) -> f64) -> Vec<Tick> {
        let steps =
            (self.least / self.step - 1e-9).ceil() as i64..=(self.most / self.step + 1e-9).floor() as i64;
        let tick =
            |value: f64| Tick { at: format!("{:.1}", place(self.percent(value))), label: short(value) };
        steps.map(|steps| tick(steps as f64 * self.step)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_labels_keep_apart() {
        let line = |end| Line { points: vec![(0.0, 0.0), (3.0, end)], ..Line::default() };
        let chart = LineChart::new("", "", [950.0, 949.0, 948.0, -120.0].map(line).into());
        let labels = |ticks: &[Tick]| ticks.iter().map(|tick| &*tick.label).collect::<Vec<_>>().join(" ");
        assert_eq!(
            [labels(&chart.x_ticks), labels(&chart.y_ticks)],
            ["0 1 2 3", "−200 0 200 400 600 800 1k"]
        );
        assert!(
            chart
                .strokes
                .windows(2)
                .all(|pair| pair[0].label_y >= 0.0 && pair[1].label_y - pair[0].label_y > 7.0)
        );
    }
}
