//! A notebook's numbers. There may be a million, and the document is copied and compared at every edit.

use crate::sim::StateHash;
use std::sync::Arc;

/// Column by column, with NaN for an empty cell. Copies share the numbers.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    columns: Vec<Arc<[f64]>>,
    row_count: usize,
    fingerprint: u64,
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl Cells {
    /// Every column has `row_count` cells.
    pub fn new(columns: Vec<Arc<[f64]>>, row_count: usize) -> Self {
        let mut hash = StateHash::default();
        for value in columns.iter().flat_map(|column| column.iter()) {
            hash.optional(Some(*value).filter(|value| !value.is_nan()));
        }
        hash.whole(row_count as u64);
        Self { columns, row_count, fingerprint: if row_count == 0 { 0 } else { hash.bits() } }
    }

    pub fn columns(&self) -> &[Arc<[f64]>] {
        &self.columns
    }

    pub fn row_count(&self) -> usize {
        self.row_count
    }

    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    pub fn get(&self, row: usize, column: usize) -> Option<f64> {
        self.columns.get(column)?.get(row).copied().filter(|value| !value.is_nan())
    }

    /// Whether each value of `other` is in the same place here.
    pub fn contains(&self, other: &Self) -> bool {
        let has_column = |(own, others): (&Arc<[f64]>, &Arc<[f64]>)| {
            Arc::ptr_eq(own, others)
                || own.iter().zip(others.iter()).all(|(own, other)| other.is_nan() || own == other)
        };
        self == other
            || self.row_count >= other.row_count
                && self.columns.iter().zip(&other.columns).all(has_column)
    }
}
