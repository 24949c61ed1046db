//! Products of matrices modulo any m.

mod factor;
mod job;
mod product;

pub use factor::{Factor, MatrixWord, PreparedMatrix, Side};
#[cfg(all(test, feature = "gpu"))]
pub(crate) use job::matmul_kernel;
pub use product::MatmulShape;
