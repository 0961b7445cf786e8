/**
 * Turns users' text into typed settings records and back, by the keys that {@code --set} and
 * experiment files use. Past this package, settings are never text.
 */
package org.retigraph.pipeline.util.settings;
