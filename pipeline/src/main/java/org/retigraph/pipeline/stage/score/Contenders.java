package org.retigraph.pipeline.stage.score;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Something of each model, always in one order, and of each control, by its name. */
record Contenders<T>(List<T> models, Map<String, T> controls) {

  <R> Contenders<R> map(Function<T, R> function) {
    Map<String, R> mapped = new LinkedHashMap<>();
    controls.forEach((name, own) -> mapped.put(name, function.apply(own)));
    return new Contenders<>(
        models.stream().map(function).toList(), Collections.unmodifiableMap(mapped));
  }

  /** Joins each with its like among others. A control that only one side has is kept. */
  Contenders<T> merge(Contenders<T> other, BinaryOperator<T> join) {
    Map<String, T> both = new LinkedHashMap<>(controls);
    other.controls.forEach((name, own) -> both.merge(name, own, join));
    return new Contenders<>(
        IntStream.range(0, models.size())
            .mapToObj(m -> join.apply(models.get(m), other.models.get(m)))
            .toList(),
        both);
  }

  /** The same with the ceiling last among the controls, if there is one. */
  Contenders<T> withCeiling(Optional<T> ceiling) {
    Map<String, T> all = new LinkedHashMap<>(controls);
    ceiling.ifPresent(own -> all.put(TargetResult.CEILING, own));
    return new Contenders<>(models, Collections.unmodifiableMap(all));
  }
}
