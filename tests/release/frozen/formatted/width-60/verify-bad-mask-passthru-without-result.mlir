// vector.mask with a passthru value but no result to give it a type.
func.func @put(
    %m: vector<5xi1>,
    %v: vector<5xf32>,
    %buf: memref<?xf32>,
    %i: index
) {
  vector.mask %m, %v {
    vector.transfer_write %v, %buf[%i]
        : vector<5xf32>, memref<?xf32>
  } : vector<5xi1>
  return
}
