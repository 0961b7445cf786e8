/**
 * Writes files and folders so that a result appears whole or not at all, and never over somebody
 * else's file. Also CSV and JSON.
 */
package org.retigraph.pipeline.util.io;
