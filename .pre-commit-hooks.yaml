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

# The same, with the `mlirkit` that is installed already.
- id: mlirkit-fmt-system
  name: mlirkit fmt
  description: Format MLIR files with the installed mlirkit. Only whitespace changes.
  entry: mlirkit fmt --force-exclude
  language: system
  files: \.mlir$
  require_serial: true

- id: mlirkit-check-system
  name: mlirkit check
  description: Report errors in MLIR files with the installed mlirkit.
  entry: mlirkit check --force-exclude
  language: system
  files: \.mlir$
  require_serial: true
