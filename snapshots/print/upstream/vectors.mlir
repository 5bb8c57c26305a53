// Types that follow from others, and are not written.
func.func @implied(%f: vector<16xf32>, %mask: vector<16xi1>, %i: vector<8xi64>, %n: i32, %bits: i16,
    %row: vector<[4]xf32>, %lanes: vector<2x[4]xi1>, %x: f16) {
  %0 = x86vector.avx512.mask.compress %mask, %f : vector<16xf32>
  %1 = x86vector.avx512.mask.rndscale %f, %n, %f, %bits, %n : vector<16xf32>
  %2 = x86vector.avx512.mask.scalef %f, %f, %f, %bits, %n : vector<16xf32>
  %3:2 = x86vector.avx512.vp2intersect %i, %i : vector<8xi64>
  %4 = arm_sme.outerproduct %row, %row : vector<[4]xf32>, vector<[4]xf32>
  %5 = arm_sme.outerproduct %row, %row acc(%4) : vector<[4]xf32>, vector<[4]xf32>
  %6 = arm_sve.convert_to_svbool %lanes : vector<2x[4]xi1>
  %7 = arm_sve.convert_from_svbool %6 : vector<2x[4]xi1>
  %8 = gpu.subgroup_mma_constant_matrix %x : !gpu.mma_matrix<16x16xf16, "COp">
  xevm.memfence <{scope = #xevm.mem_scope<device>}>
  return
}
