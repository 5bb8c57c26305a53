my.map {
^bb0(%x: f32):
  my.yield %x
}
my.if %c { my.a %c } else {
  %a = my.b
  %b = my.c
}
%0 = vector.mask %m {
  vector.contract #my.trait %A, %x, %b
  : vector<2x3xf32>, vector<3xf32> into vector<2xf32>
} : vector<2x3xi1>
%1 = vector.mask %m {
  vector.transfer_read %source[%row, %column], %padding
      : memref<?x?xf32>, vector<8xf32>
} : vector<8xi1>
my.empty {}
