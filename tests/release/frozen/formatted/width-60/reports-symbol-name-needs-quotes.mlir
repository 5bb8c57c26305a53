// Symbol names with punctuation or a leading digit must keep their quotes.
func.func private @"lane/3"()
"demo.op"() {
    one = @"lane/3",
    nested = @"9th"::@"left-arm"::@"plain"
} : () -> ()
