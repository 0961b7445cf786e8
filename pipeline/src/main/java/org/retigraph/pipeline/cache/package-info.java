/**
 * Keeps costly results on disk under a digest of all that they depend on: chunks of features, which
 * are mapped where they lie, and fits. Entries are verified when read, so runs can share a cache.
 */
package org.retigraph.pipeline.cache;
