/**
 * Balance: makes each fold's training labels, and gives firing and silence equal say among them. A
 * {@link org.retigraph.pipeline.stage.balance.Balancer}, named by {@code protocol.balance}, does
 * that by weights or by sampling.
 */
package org.retigraph.pipeline.stage.balance;
