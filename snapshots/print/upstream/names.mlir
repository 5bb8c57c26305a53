shard.grid @grid(shape = 2x?x4)
shard.grid @line(shape = 4)
ml_program.global private @"two words"(dense<4> : tensor<i32>) : tensor<i32>
ml_program.global private mutable @"1st" : tensor<i32>
func.func @names(%t: tensor<4x8xf32>, %m: !gpu.mma_matrix<16x16xf16, "COp">) {
  %0 = gpu.thread_id x
  %1 = gpu.block_dim y upper_bound 64
  %2 = gpu.cluster_dim_blocks z
  %3 = shape.const_size 42
  %4 = shape.const_shape [1, 2, 3] : tensor<3xindex>
  %5 = shape.const_shape {note} [] : !shape.shape
  %6 = ml_program.global_load_const @"two words" : tensor<i32>
  %7 = ml_program.global_load @"1st" : tensor<i32>
  %8 = shard.sharding @grid split_axes = [[0], [], [1, 2]] : !shard.sharding
  %9 = shard.shard %t to %8 : tensor<4x8xf32>
  %10:3 = shard.grid_shape @grid : index, index, index
  %11 = shard.process_linear_index on @grid : index
  %12:3 = shard.process_multi_index on @grid : index, index, index
  %13:2 = shard.neighbors_linear_indices on @grid[%0, %0, %0] split_axes = [1] : index, index
  %14:2 = shard.shard_shape dims = [4, 8] sharding = %8 device = [%0] : index, index
  %15 = shard.all_reduce %t on @grid grid_axes = [0] : tensor<4x8xf32> -> tensor<4x8xf32>
  return
}
