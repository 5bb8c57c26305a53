func.func @f(%a: !ptr.ptr<#ptr.generic_space>) {
  %r = "ptr.load"(%a) <{alignment = [4]}> : (!ptr.ptr<#ptr.generic_space>) -> f32
  return
}

// -----
// bad: an alignment is a power of two
func.func @f(%a: !ptr.ptr<#ptr.generic_space>) {
  %r = "ptr.load"(%a) <{alignment = [3]}> : (!ptr.ptr<#ptr.generic_space>) -> f32
  return
}
