func.func @f(
    %b: !y.box<i8>,
    %c: !y.buf<sram>,
    %p: !y.ptr<fast>
) {
  y.get %b : <i8>
  return
}
