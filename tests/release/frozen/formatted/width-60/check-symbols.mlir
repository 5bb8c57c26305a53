func.func private @square(f32) -> f32
func.func @misspelt(%x: f32) {
  %y = call @sqare(%x) : (f32) -> f32
  return
}
func.func @wrong_argument(%x: f64) {
  %y = call @square(%x) : (f64) -> f32
  return
}
func.func @wrong_result(%x: f64) -> f32 {
  return %x : f64
}
func.func private @square()
// -----
llvm.func internal @declared()
// -----
func.func private @text()
    attributes {llvm.linkage = "internal"}
// -----
func.func @outer() {
  func.func private @inner()
  return
}
// -----
"func.func"() <{
    sym_name = "number",
    function_type = i64,
    sym_visibility = "private"
}> ({}) : () -> ()
"llvm.func"()
    <{sym_name = "builtin", function_type = () -> ()}> ({})
    : () -> ()
"func.func"() <{
    sym_name = "hidden",
    function_type = () -> (),
    sym_visibility = "secret"
}> ({
  "func.return"() : () -> ()
}) : () -> ()
