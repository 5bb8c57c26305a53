// A dialect attribute and a dialect type with the same name differ only in their first character.
"demo.op"() {a = #demo.mode<quiet>, b = !demo.mode<quiet>}
    : () -> ()
