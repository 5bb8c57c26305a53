irdl.dialect @shapes {
  irdl.type @empty
  irdl.type @box attributes {note} {
    %0 = irdl.any
    irdl.parameters(item: %0, size: %0)
  }
  irdl.operation @pack {
    %0 = irdl.is i32
    %1 = irdl.region
    irdl.operands(first: %0, second: optional %0, rest: variadic %0, last: single %0)
    irdl.results()
    irdl.attributes {"width" = %0, "height" = %0}
    irdl.regions(body: %1)
  }
  irdl.operation @bare {
    irdl.attributes
  }
}
