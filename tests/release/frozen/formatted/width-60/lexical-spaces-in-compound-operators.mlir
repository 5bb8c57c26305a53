// Double colons and affine comparisons are two tokens each and may hold spaces.
"demo.op"() {
    a = @outer::@inner,
    b = affine_set<(i) : (i >= 0, i <= 9, i == 4)>
} : () -> ()
