// Two slashes inside an unknown dialect body do not start a comment.
%p = "demo.op"() {route = #demo.path<top//left/end>}
    : () -> !demo.ratio<9 // 2>
