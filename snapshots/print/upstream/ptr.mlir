!p = !ptr.ptr<#ptr.generic_space>
func.func @memory(%p: !p, %ps: vector<4x!p>, %n: index, %ns: vector<4xindex>, %mask: vector<4xi1>, %v: vector<4xf32>, %m: memref<f32, #ptr.generic_space>) {
  %0 = ptr.load %p : !p -> f32
  %1 = ptr.load volatile %p atomic syncscope("agent") acquire nontemporal invariant invariant_group alignment = 8 : !p -> i64
  ptr.store volatile %0, %p alignment = 4 : f32, !p
  %2 = ptr.gather %ps, %mask, %v alignment = 4 : vector<4x!p> -> vector<4xf32>
  ptr.scatter %v, %ps, %mask : vector<4xf32>, vector<4x!p>
  %3 = ptr.masked_load %p, %mask, %v : !p -> vector<4xf32>
  ptr.masked_store %v, %p, %mask alignment = 16 : vector<4xf32>, !p
  %4 = ptr.ptr_add %p, %n : !p, index
  %5 = ptr.ptr_add inbounds %p, %ns : !p, vector<4xindex>
  %6 = ptr.ptr_add %ps, %n : vector<4x!p>, index
  %7 = ptr.get_metadata %m : memref<f32, #ptr.generic_space>
  %8 = ptr.from_ptr %p metadata %7 : !p -> memref<f32, #ptr.generic_space>
  %9 = ptr.constant #ptr.address<0x1000> : !p
  %10 = ptr.constant #ptr.null : !p
  return
}
