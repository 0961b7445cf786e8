package org.retigraph.spark;

import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.retigraph.pipeline.util.Progress;

/** Shows a job's finished tasks as progress. */
final class TaskCounter extends SparkListener {
  private final Progress.Task progress;
  private int left;

  TaskCounter(Progress.Task progress, int tasks) {
    this.progress = progress;
    this.left = tasks;
  }

  @Override
  public synchronized void onTaskEnd(SparkListenerTaskEnd end) {
    if (end.taskInfo().successful() && left > 0) {
      left--;
      progress.advance(1);
    }
  }

  /** Spark's last events can arrive after the job has returned. */
  synchronized void finish() {
    if (left > 0) {
      progress.advance(left);
      left = 0;
    }
  }
}
