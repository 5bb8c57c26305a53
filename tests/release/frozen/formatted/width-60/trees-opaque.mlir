%r = demo.fold<fast> %xs[%i] from(%a = %zero : i32)
    {limit = 4, by = %step} {
  yield %a
} else {%n}
    into tensor<4xi32>
done
