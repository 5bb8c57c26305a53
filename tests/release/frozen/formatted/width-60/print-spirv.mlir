func.func private @types(
    !spirv.image<f32,Dim2D,NoDepth,NonArrayed,SingleSampled,NeedSampler,Rgba8>,
    !spirv.coopmatrix<8x16xf32, Subgroup, MatrixA>,
    !gpu.mma_matrix<16x8xf16, "AOp">,
    f32 {
        spirv.interface_var_abi =
            #spirv.interface_var_abi<(0,1),StorageBuffer>
    },
    f32 {
        spirv.interface_var_abi =
            #spirv.interface_var_abi<( 2 , 3 )>
    }
)
    attributes {
        demo.triple = #spirv.vce<v1.3,[Shader,Float16],[SPV_KHR_16bit_storage]>
    }
