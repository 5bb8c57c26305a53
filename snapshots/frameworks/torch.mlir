// Each syntax of Torch. torch-mlir reads this file and both of its prints alike.
!t = !torch.vtensor<[2, ?], f32>
func.func private @types(!torch.tensor, !torch.vtensor<*,unk>, !torch.vtensor<*,f16>, !torch.tensor<[],unk>,
    !torch.vtensor<[-1,3],!torch.qint8>, !torch.optional<list<tensor<[1],si64>>>, !torch.tuple<>,
    !torch.dict<str, union<int, none>>)

func.func @operators(%x: !t) {
  %one = torch.constant.int 1
  %yes = torch.constant.bool true
  %tiny = torch.constant.float 1.0e-5
  %nothing = torch.constant.none
  %text = torch.constant.str "{}"
  %device = torch.constant.device "cpu"
  %table = torch.vtensor.literal(dense<1.0> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %sum = torch.aten.add.Tensor %x, %x, %one : !t, !t, !torch.int -> !t
  %best:2 = torch.aten.max.dim %x, %one, %yes : !t, !torch.int, !torch.bool
      -> !torch.vtensor<[2,1],f32>, !torch.vtensor<[2,1],si64>
  torch.aten.warn %text, %one : !torch.str, !torch.int
  %relu = torch.operator "onnx.Relu"(%x) {torch.onnx.version = 14} : (!t) -> !t
  %mutable = torch.copy.to_tensor %x : !torch.tensor<[2,?],f32>
  torch.overwrite.tensor.contents %x overwrites %mutable : !t, !torch.tensor<[2,?],f32>
  %any = torch.tensor_static_info_cast %x : !t to !torch.vtensor
  %n = torch.symbolic_int "n" {min_val = 1, max_val = 8} : !torch.int
  torch.bind_symbolic_shape %x, [%n], affine_map<()[s0] -> (2, s0)> : !t
  %list = torch.prim.ListConstruct %one, %n : (!torch.int, !torch.int) -> !torch.list<int>
  %items:2 = torch.prim.ListUnpack %list : !torch.list<int> -> !torch.int, !torch.int
  %dict = torch.prim.DictConstruct keys(%text : !torch.str) values(%n : !torch.int) -> !torch.dict<str, int>
  %line = torch.aten.format(%text, %n) : !torch.str, !torch.int -> !torch.str
  return
}

func.func @regions(%n: !torch.int, %go: !torch.bool) {
  %chosen = torch.prim.If %go -> !torch.int {
    torch.prim.If.yield %n : !torch.int
  } else {
    torch.prim.If.yield %n : !torch.int
  }
  %last = torch.prim.Loop %n, %go, init(%n) {
  ^bb0(%i: !torch.int, %carried: !torch.int):
    torch.prim.Loop.condition %go, iter(%i : !torch.int)
  } : (!torch.int, !torch.bool, !torch.int) -> !torch.int
  return
}

torch.class_type @counter {
  torch.attr private "count" : !torch.int
  torch.method "read", @read
}
func.func private @read(%self: !torch.nn.Module<"counter">) -> !torch.int {
  %count = torch.prim.GetAttr %self["count"] : !torch.nn.Module<"counter"> -> !torch.int
  torch.global_slot.set @total = %count : !torch.int
  return %count : !torch.int
}
%start = torch.constant.int -1
%object = torch.nn_module {
  torch.slot "count", %start : !torch.int
} : !torch.nn.Module<"counter">
torch.global_slot "private" @total : !torch.int
torch.global_slot.module_initializer {
  %zero = torch.constant.int 0
  torch.initialize.global_slots [ @total(%zero : !torch.int) ]
}
