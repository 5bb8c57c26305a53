// Raw non-ASCII text and its escaped bytes are the same string.
"demo.op"() {
    raw = "größe 水 🌱",
    escaped = "gr\C3\B6\C3\9Fe \E6\B0\B4 \F0\9F\8C\B1"
} : () -> ()
