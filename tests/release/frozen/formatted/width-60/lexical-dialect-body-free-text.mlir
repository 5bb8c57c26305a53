// A dialect body may be empty or hold characters that are not tokens.
"demo.op"() {
    a = #demo.none<>,
    b = #demo.empty<()>,
    c = #demo.text<~ ` ; & ' é #undefined>
} : () -> ()
