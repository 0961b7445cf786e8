/**
 * Reads a lab's files as they are, and refuses what cannot be read without guessing. Its packages
 * turn arrays, text, video and spike times into a recording, and know nothing of the stages.
 */
package org.retigraph.pipeline.input;
