// A result list may be empty, single, parenthesised or hold a function type.
func.func private @empty() -> ()
func.func private @single() -> (i8)
func.func private @several() -> (i8, f32)
func.func private @higher(
    (i8) -> f32
) -> ((i8) -> (() -> ()))
