/** The trainer of {@code anchor}, {@code cnn} and {@code glm}: shapes, starts and descent. */
package org.retigraph.model.rate.fit;
