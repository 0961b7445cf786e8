package org.retigraph.pipeline.stage.train.rate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;
import org.retigraph.model.rate.RateModel;
import org.retigraph.model.rate.input.Past;
import org.retigraph.model.trains.TrainModel;
import org.retigraph.model.transform.FittedTransform;
import org.retigraph.model.transform.TransformChain;
import org.retigraph.pipeline.stage.train.Dataset;
import org.retigraph.pipeline.stage.train.Predictor;

/**
 * Predicts each cell's expected spikes in a frame of one trial.
 *
 * @param standIns the folds' predictors that take over some cells, see {@link FoldCheck}
 * @param trains the second stage, which turns those rates into spike trains
 */
public record RatePredictor(
    TransformChain.Fitted transforms,
    RateModel model,
    List<StandIn> standIns,
    Optional<TrainModel> trains)
    implements Predictor {
  /** The names of a stand-in's arrays, among those of the model, begin with this and its number. */
  private static final String PREFIX = "fold_model";

  /** A predictor of the same cells, whose rates replace those of some. These ascend. */
  public record StandIn(int[] cells, RatePredictor predictor) {}

  public RatePredictor {
    standIns = List.copyOf(standIns);
  }

  public RatePredictor(TransformChain.Fitted transforms, RateModel model) {
    this(transforms, model, List.of(), Optional.empty());
  }

  /**
   * A second stage suits the rates that it was fitted to, so a stand-in brings its cells' along.
   */
  RatePredictor with(List<StandIn> others) {
    Optional<TrainModel> joined = trains;
    List<StandIn> firstStages = new ArrayList<>();
    for (StandIn other : others) {
      joined = joined.map(own -> own.with(other.cells, other.predictor.trains.orElseThrow()));
      firstStages.add(new StandIn(other.cells, other.predictor.with(Optional.empty())));
    }
    return new RatePredictor(transforms, model, firstStages, joined);
  }

  RatePredictor with(Optional<TrainModel> secondStage) {
    return new RatePredictor(transforms, model, standIns, secondStage);
  }

  @Override
  public IntFunction<double[]> predict(Dataset data, int[] frames) {
    float[][] rates = rates(data, frames);
    return cell -> IntStream.range(0, frames.length).mapToDouble(i -> rates[cell][i]).toArray();
  }

  @Override
  public double[] means() {
    return model.meanRates();
  }

  /** By cell and by position among the frames. */
  float[][] rates(Dataset data, int[] frames) {
    float[][] rates = model.rates(transforms.applyToEach(data.stimuli()), frames);
    for (StandIn standIn : standIns) {
      float[][] own = standIn.predictor.rates(data, frames);
      Arrays.stream(standIn.cells).forEach(cell -> rates[cell] = own[cell]);
    }
    return rates;
  }

  /** The predictor whose own model gives a cell's rate. */
  public RatePredictor of(int cell) {
    return standIns.stream()
        .filter(standIn -> Arrays.binarySearch(standIn.cells, cell) >= 0)
        .map(StandIn::predictor)
        .findFirst()
        .orElse(this);
  }

  @Override
  public int lookback() {
    return standIns.stream()
        .mapToInt(own -> own.predictor.lookback())
        .reduce(model.lookback(), Math::max);
  }

  /** The model's state has its stand-ins' arrays too, and those of its second stage. */
  @Override
  public List<State> states() {
    List<State> states =
        new ArrayList<>(transforms.steps().stream().map(FittedTransform::state).toList());
    Map<String, DMatrixRMaj> arrays = new TreeMap<>(model.state().matrices());
    for (int k : Rows.all(standIns.size())) {
      List<State> own = standIns.get(k).predictor.states();
      for (int stage : Rows.all(own.size())) {
        String prefix = prefix(k, stage, own.size());
        own.get(stage).matrices().forEach((name, array) -> arrays.put(prefix + name, array));
      }
      arrays.putAll(State.EMPTY.with(cellsName(k), standIns.get(k).cells).matrices());
    }
    trains.ifPresent(own -> arrays.putAll(own.state().matrices()));
    states.add(new State(arrays));
    return states;
  }

  /** The inverse of {@link #states()}. */
  static RatePredictor restore(RateChain chain, List<State> states) {
    State last = states.get(states.size() - 1);
    RateModel model =
        chain
            .trainer()
            .restore(
                part(
                    last,
                    name -> !name.startsWith(PREFIX) && !name.startsWith(TrainModel.PREFIX),
                    0));
    List<StandIn> standIns = new ArrayList<>();
    for (int k = 0; last.matrices().containsKey(cellsName(k)); k++) {
      List<State> own = new ArrayList<>();
      for (int stage : Rows.all(states.size())) {
        String prefix = prefix(k, stage, states.size());
        own.add(part(last, name -> name.startsWith(prefix), prefix.length()));
      }
      int[] cells = Arrays.stream(last.vector(cellsName(k))).mapToInt(cell -> (int) cell).toArray();
      RatePredictor predictor = restore(chain, own);
      State.require(
          predictor.model.cells() == model.cells()
              && Rows.ascending(cells)
              && Rows.among(cells, Rows.all(model.cells())),
          "a fold's model does not fit the cells");
      standIns.add(new StandIn(cells, predictor));
    }
    Optional<TrainModel> trains =
        Optional.of(last).filter(TrainModel::isIn).map(TrainModel::restore);
    State.require(
        trains.stream().allMatch(own -> own.cells() == model.cells()),
        "its spike trains do not fit the cells");
    return new RatePredictor(chain.transforms().restore(states), model, standIns, trains);
  }

  /** Whether a model has arrays that the first version of its file lacked. */
  public static boolean needsSecondVersion(State state) {
    return Past.isIn(state) || state.matrices().containsKey(cellsName(0));
  }

  private static String cellsName(int number) {
    return PREFIX + number + "/cells";
  }

  private static String prefix(int number, int stage, int stages) {
    return PREFIX + number + (stage == stages - 1 ? "/model/" : "/transform" + stage + "/");
  }

  private static State part(State state, Predicate<String> names, int skipped) {
    return new State(
        state.matrices().entrySet().stream()
            .filter(array -> names.test(array.getKey()))
            .collect(
                Collectors.toMap(array -> array.getKey().substring(skipped), Map.Entry::getValue)));
  }
}
