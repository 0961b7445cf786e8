/**
 * Explain: works out what a model of all frames attends to, such as each feature's importance and
 * the spike-triggered average. It reads the features' layout, and never asks which extractor ran.
 */
package org.retigraph.pipeline.stage.explain;
