//! Makes the examples of `docs/library.md` tests.

#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct LibraryPage;
