- id: mlirkit-fmt
  name: mlirkit fmt
  description: Format MLIR files. Only whitespace changes.
  entry: mlirkit fmt --force-exclude
  language: rust
  files: \.mlir$
  require_serial: true

- id: mlirkit-check
  name: mlirkit check
  description: Report errors of syntax, names and structure in MLIR files.
  entry: mlirkit check --force-exclude
  language: rust
  files: \.mlir$
  require_serial: true
