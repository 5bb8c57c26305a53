func.func @f(%a: i8, %b) {
  "demo.first"( : () -> ()
  demo.second %a
}
demo.third
