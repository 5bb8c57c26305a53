%i = every.number 1
%inferred = every.inferred %i
every.loose word
every.in_cpp any [text]
every.missing_fragment any [text]
every.undescribed any [text]
"every.generic_only"() : () -> !every.sketch<4xf32>
