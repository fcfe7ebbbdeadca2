//! The same keys for many values of their inputs: rows, frequencies and plots.
//!
//! ```
//! use hp67_workbench::Setup;
//! use hp67_workbench::table::{Plan, Rounding, Table, TableFormat, TableWriter, Tabulator, Variable};
//!
//! let mut plan = Plan::default();
//! plan.variables.push(Variable::read("x=0..90:30", Rounding::Refused)?);
//! plan.keys.push("{x} SIN".into());
//! let table = Table::new(&plan, Setup::default().start(None, Vec::new()))?;
//!
//! let rows = Tabulator::new(&table).run(0..table.row_count())?;
//! let csv = TableWriter::new(&table, TableFormat::Csv).rows(&rows);
//! assert_eq!(csv.lines().nth(1), Some("30,5.000000000e-01"));
//! # Ok::<(), hp67_workbench::Remarks>(())
//! ```
//!
//! No row depends on another, so the caller may share them out among threads, with a [`Tabulator`] for each. Whatever
//! takes [`Rows`] gives the same result however they were cut up, as long as they come in order.
//!
//! | Module | Job |
//! |---|---|
//! | `value`, `variable`, `sheet` | Read one value, a range or list, and a spreadsheet's columns. |
//! | `inputs` | Their grid, and the values in each of its rows. |
//! | `template` | Keys with `{NAME}` in them. |
//! | `quantity` | What is shown of the calculator. |
//! | `plan`, `tabulator` | Check all of these against each other, and run rows. |
//! | `incidents`, `frequencies`, `writer`, `plot` | Turn rows into notes, counts, text and pictures. |

mod frequencies;
mod incidents;
mod inputs;
mod plan;
mod plot;
mod quantity;
mod rows;
mod sheet;
mod tabulator;
mod template;
mod value;
mod variable;
mod writer;

pub use self::frequencies::Frequencies;
pub use self::incidents::Incidents;
pub use self::plan::{Plan, Table};
pub use self::plot::{Plot, histogram, is_plot};
pub use self::quantity::{Quantity, TableCell};
pub use self::rows::Rows;
pub use self::tabulator::Tabulator;
pub use self::value::Rounding;
pub use self::variable::Variable;
pub use self::writer::{TableFormat, TableWriter};
