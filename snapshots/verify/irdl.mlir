irdl.dialect @geo {
  irdl.type @unit
  irdl.type @point {
    %base = irdl.base @geo::@unit
    %p = irdl.parametric @geo::@unit<>
    irdl.parameters(x: %p)
  }
}

// -----
// bad: a parametric constraint names a type
irdl.dialect @geo {
  irdl.type @unit
  irdl.type @point {
    %base = irdl.base @geo::@unit
    %p = irdl.parametric @geo::@missing<>
    irdl.parameters(x: %p)
  }
}

// -----
// bad: a base names a type
irdl.dialect @geo {
  irdl.type @unit
  irdl.type @point {
    %base = irdl.base @geo::@missing
    %p = irdl.parametric @geo::@unit<>
    irdl.parameters(x: %p)
  }
}

// -----
// bad: a base has a symbol or a name
irdl.dialect @geo {
  irdl.type @unit
  irdl.type @point {
    %base = irdl.base
    %p = irdl.parametric @geo::@unit<>
    irdl.parameters(x: %p)
  }
}
