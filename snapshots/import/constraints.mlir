func.func @f(%v: vector<4xi8>, %m: tensor<2x3xf32>, %b: !d.box<i1>, %h: vector<2xf16>, %x: f32) {
  %sum = d.add %v, %v : (vector<4xi8>, vector<4xi8>) -> vector<4xi8>
  %flipped = d.flip %m {axis = 1 : i32, sizes = [1, 2]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %content = d.open %b : (!d.box<i1>) -> i1
  d.pack %h, %h : (vector<2xf16>, vector<2xf16>) -> ()
  d.simple %x, %x : (f32, f32) -> ()
  d.odd %x, %x, %x : (f32, f32, f32) -> ()
  %narrow = d.count
  %wide = "d.count"() : () -> i64
  return
}

func.func @g(%z: complex<f64>, %t: !d.tile<f16>) {
  %flag, %same = "d.test"(%z) : (complex<f64>) -> (i1, complex<f64>)
  return
}
