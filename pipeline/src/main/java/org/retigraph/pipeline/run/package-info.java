/**
 * The stage chain itself. {@link org.retigraph.pipeline.run.Pipeline} calls each stage in turn; the
 * rest checks the inputs beforehand, and carries the results from one stage to the next.
 */
package org.retigraph.pipeline.run;
