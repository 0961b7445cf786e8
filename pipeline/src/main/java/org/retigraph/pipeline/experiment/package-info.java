/**
 * What to run, and with what: inputs, choices and settings, as records and as YAML. The catalog
 * finds each stage by its name, ours and plug-ins' alike, and the factory builds it with its
 * settings.
 */
package org.retigraph.pipeline.experiment;
