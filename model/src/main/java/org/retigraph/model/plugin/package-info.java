/**
 * What all stages that users choose by name have in common. Models, transforms and graph rules are
 * such providers, and so are the pipeline's groupings, protocols and balancers.
 */
package org.retigraph.model.plugin;
