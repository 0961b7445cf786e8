/**
 * The model file: a model trained on all frames, with the settings and the explanation that go with
 * it. Its records are a stored format, so their components keep their names.
 */
package org.retigraph.pipeline.saved;
