"demo.a"(%x : (i8) -> ()
demo.b {size = }
demo.c : tensor<4x>
demo.d "bad \q escape"
%v = demo.e : vector<?xf32>
%v = demo.f : !nowhere
demo.g affine_map<(i) -> (j)>
demo.h )
demo.i {
