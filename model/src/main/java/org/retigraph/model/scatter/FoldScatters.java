package org.retigraph.model.scatter;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.SharedWork;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.CholeskyWhitening;
import org.retigraph.model.linalg.Span;

/**
 * The sums of the features in each inner fold's training nodes and, numbered last, in all nodes.
 * They need no labels, and so serve every cell. Safe to share between threads.
 */
public final class FoldScatters {
  private final Span span;
  private final SharedWork acrossFolds;
  private final List<int[]> sets;
  private final List<WeightedScatter> sums;
  private final Map<Penalised, CholeskyWhitening> whitenings = new ConcurrentHashMap<>();

  private record Penalised(int set, double penalty) {}

  private FoldScatters(Span span, List<int[]> sets, SharedWork acrossFolds) {
    this.acrossFolds = acrossFolds;
    this.span = span;
    this.sets = sets;
    Vectors vectors = span.coordinates();
    sums = SetScatters.of(vectors, Vectors.ones(vectors.count()), sets, acrossFolds);
    if (!sums.stream().allMatch(own -> Double.isFinite(own.scatter().trace()))) {
      throw DataException.tooLarge();
    }
  }

  /** Made once for all examples that share their work. */
  public static FoldScatters of(Examples examples, List<int[]> trainingRows) {
    SharedWork shared = examples.shared();
    Span span = shared.get(Span.class, "all", () -> Span.roughlyCentred(examples.vectors()));
    List<int[]> sets =
        Stream.concat(trainingRows.stream(), Stream.of(Rows.all(examples.count()))).toList();
    return shared.get(
        FoldScatters.class,
        sets.stream().map(IntBuffer::wrap).toList(),
        () -> new FoldScatters(span, sets, shared.acrossFolds()));
  }

  /** The coordinates in which the sums are given. */
  public Span span() {
    return span;
  }

  /** Whether the features vary in every fold. */
  public boolean vary() {
    return sums.stream().allMatch(own -> own.scatter().trace() > 0);
  }

  /** The sums by class, given each node's p. Each fold must have some of both classes. */
  public List<ClassScatters> byClass(double[] shares) {
    boolean rarerFires = Arrays.stream(shares).sum() <= shares.length / 2.0;
    double[] weights = rarerFires ? shares : Arrays.stream(shares).map(p -> 1 - p).toArray();
    List<WeightedScatter> rarer = SetScatters.of(span.coordinates(), weights, sets, acrossFolds);
    return IntStream.range(0, sets.size())
        .mapToObj(set -> new ClassScatters(sums.get(set), rarer.get(set), rarerFires))
        .toList();
  }

  /** That of a fold whose features vary. */
  public CholeskyWhitening whitening(int set, double penalty) {
    return whitenings.computeIfAbsent(
        new Penalised(set, penalty),
        key -> new CholeskyWhitening(sums.get(set).scatter(), penalty));
  }
}
