package org.retigraph.spark;

import java.util.List;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.run.Plan;
import org.retigraph.pipeline.run.open.Opener;

/** A kind of work. Its units are listed in the same order on every machine. */
enum Stage {
  /** One unit for each chunk of each extractor. */
  EXTRACT("Extracting on Spark") {
    @Override
    Work open(List<Experiment> experiments, Resources resources) {
      return ChunkWork.of(new Opener(resources).stimuli(experiments.get(0)));
    }
  },

  /** One unit for each fold of each model. */
  FIT("Fitting on Spark") {
    @Override
    Work open(List<Experiment> experiments, Resources resources) {
      return new FitWork(Plan.jobs(Pipeline.plan(experiments, resources)), resources);
    }
  };

  private final String label;

  Stage(String label) {
    this.label = label;
  }

  String label() {
    return label;
  }

  abstract Work open(List<Experiment> experiments, Resources resources);

  /** Reads the shipment's inputs. */
  Work open(Shipment shipment, int threads) {
    List<Experiment> experiments = shipment.unpack(threads);
    return open(experiments, experiments.get(0).workspace().resources());
  }
}
