"""The inside of a Wasm component. `arena bot build` imports `main` once, and keeps the memory that leaves."""
