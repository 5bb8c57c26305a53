// Result segment sizes that only the prop-dict can carry.
%r:3 = "corner.seg"()
    <{resultSegmentSizes = array<i32: 1, 2>}>
    : () -> (i1, i8, i8)
%s:2 = corner.seg <{resultSegmentSizes = array<i32: 0, 2>}>
    -> i8, i8
