// Negation binds tighter than division in affine maps, so these parentheses matter.
"demo.op"() {
    map = affine_map<(i)[n] -> (-n ceildiv 3 + 7, -(n ceildiv 3) + 7, (i + n) mod 5, i + n mod 5, i - (n - 2))>
} : () -> ()
